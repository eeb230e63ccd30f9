import pytest
from pydantic import ValidationError

from characters.modifiers import TABLES, ModifierTable
from characters.sheet import Sheet
from characters.traits import first_match


@pytest.mark.parametrize(
    ("wanted", "held"),
    [
        *(("Magic-User", other) for other in ("magic user", "M-U", "MU", "MAGICUSER")),
        ("Fighter", "Fighting-Man"),
        ("Pick Locks", "pick-locks"),
        ("Señor", "senor"),
    ],
)
def test_spellings_of_one_trait(wanted, held):
    assert first_match([wanted], [held]) == wanted


def test_the_class_implies_the_ancestry_but_a_half_elf_is_no_elf():
    assert first_match(["Elf"], Sheet(classes=("Elf",)).traits)
    assert not first_match(["Elf"], Sheet(ancestry="Half-elf").traits)


def test_a_sign_is_not_the_blank_ancestry():
    assert not first_match(["?"], Sheet().traits)


def test_a_score_outside_the_table_takes_the_nearest_band():
    assert [TABLES["ll"].modifier(score) for score in (None, 1, 30)] == [0, -3, 3]


def test_bands_leave_no_gap():
    bands = [{"low": 3, "high": 8, "modifier": -1}, {"low": 10, "high": 18, "modifier": 0}]
    with pytest.raises(ValidationError, match="must start at 9"):
        ModifierTable(bands=bands)
