from random import Random

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.lib.errors import Refused
from rules.engine.dice import parse_dice, roller


@pytest.mark.parametrize(
    ("text", "written", "lowest", "highest"),
    [
        ("2d6+1", "2d6+1", 3, 13),
        ("d%", "1d100", 1, 100),
        ("3D6", "3d6", 3, 18),
        ("3d6x10", "3d6x10", 30, 180),
        ("3d6 × 10", "3d6x10", 30, 180),
        ("4d6kh3", "4d6kh3", 3, 18),
        ("2d20kl1", "2d20kl1", 1, 20),
        ("1d6−1", "1d6-1", 0, 5),
        (" d8 - d4 + 2 ", "1d8-1d4+2", -1, 9),
        ("7-1d6", "-1d6+7", 1, 6),
        ("100d1000", "100d1000", 100, 100_000),
    ],
)
def test_dice_as_people_write_them(text, written, lowest, highest):
    dice = parse_dice(text)
    assert (str(dice), dice.lowest, dice.highest) == (written, lowest, highest)
    assert parse_dice(written) == dice


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2d6+1 please", "not dice"),
        ("2d20khmin10", "not dice"),
        ("2d6+", "not dice"),
        ("2d6 1", "not dice"),
        ("٢d٦", "not dice"),
        ("0d6", "rolls nothing"),
        ("d1", "2 to 1,000 sides"),
        ("d1001", "2 to 1,000 sides"),
        ("60d6+41d4", "at most 100 dice"),
        ("2d6kh3", "keep 1 to 2"),
        ("1+" * 100 + "d6", "200 characters"),
    ],
)
def test_dice_are_understood_whole_or_refused(text, cause):
    with pytest.raises(Refused, match=cause):
        parse_dice(text)


def test_typed_faces_are_read_like_rolled_ones():
    assert parse_dice("4d6kh3+1").typed_faces([1, 6, 3, 4]).total == 14
    with pytest.raises(Refused, match="needs 2 faces, not 1"):
        parse_dice("2d6").typed_faces([7])
    with pytest.raises(Refused, match="1 to 6, not 7"):
        parse_dice("2d6").typed_faces([7, 1])


def test_a_percentile_die_gives_every_number():
    roll = roller(Random(1))
    assert {parse_dice("d%").throw(roll).total for _ in range(2000)} == set(range(1, 101))


@settings(max_examples=500)
@given(st.text() | st.text("0123456789dD%khlx*+-− ", max_size=14))
def test_any_text_gives_a_result_or_our_own_error(text):
    try:
        dice = parse_dice(text)
    except Refused as refusal:
        message = str(refusal)
    else:
        assert dice.lowest <= dice.throw(roller(Random(0))).total <= dice.highest
        return
    assert message.endswith(".")


@given(st.integers(1, 5), st.integers(2, 12), st.integers(1, 5), st.integers(-9, 9), st.randoms())
def test_kept_dice_stay_within_icepools_outcomes(count, sides, keep, constant, random):
    keep = min(keep, count)
    dice = parse_dice(f"{count}d{sides}kh{keep}{constant:+}")
    oracle = icepool.d(sides).highest(count, keep) + constant
    assert (dice.lowest, dice.highest) == (oracle.min_outcome(), oracle.max_outcome())
    throw = dice.throw(roller(random))
    assert throw.total == sum(sorted(throw.faces)[-keep:]) + constant
    assert parse_dice(str(dice)) == dice
