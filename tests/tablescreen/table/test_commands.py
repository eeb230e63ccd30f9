import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.access import own_view
from campaigns.errors import Refused
from tablescreen.table.commands import understand
from tests.support.factories import CharacterFactory
from tests.support.table import words


@pytest.mark.parametrize(
    ("text", "logged"),
    [
        (
            "2 cl 14 -2 rain",
            "Pip, Climbing: Success, 17 against 15 (14 +2 level -1 STR +4 Thief -2 rain",
        ),
        ("TANSY TRACK 9 −2 heavy rain, +2 mud", "(9 +1 WIS +4 Ranger -2 heavy rain +2 mud,"),
        ("brannoc con 14 vs 18", "Brannoc, Constitution check: Failure, 16 against 18"),
        ("pip find 13 vs 20 +1 pole @e", "Success, 20 against 20"),
        ("oda, pip persuasion 15, 3", "Pip, Persuasion: Failure, 6"),
        ("pip secret doors 3", "Pip, Secret Doors"),
        ("pip beast-h 3", "Pip, Beast-handling"),
        ("pip wild 3", "Pip, Surviving in the Wild"),
        ("best locked", "Faelen, Locked Chest: Automatic (DEX 16; 13+ needs no roll)"),
        ("best climb 3", "Pip, Climbing"),
        ("best open 3", "Grub, Opening Doors"),
        ("all passing 3", "Faelen, Passing a Secret Door"),
        ("oda heavy 12 vs 11", "Success, 12 against 11"),
        ("grub open 3 with pip,oda", "+2 Pip helps +2 Oda helps"),
        ("oda first 3 on pip", "No healing for Pip"),
        ("pip pick 3 on oda", "Oda watches"),
        ("2d6 + 1 3,4", "rolls 2d6+1: 8 (3, 4, real dice)"),
        ("note Two, then 3d6 @ dusk", "Two, then 3d6 @ dusk"),
        ("oda first on pip 3", "Failure, 10 against 15"),
        ("all hp -2", "Tansy loses 2 hp"),
        ("pip hp -3", "Pip loses 3 hp: 8/11."),
        ("pip level 5", "Pip is now level 5."),
        ("pip,oda away", "Oda is Away."),
        ("min 5", "5 minutes pass. Day 1, 08:05"),
        ("clock day 3 21:15", "It is Day 3, 21:15."),
        ("timer 3 Bless", "Bless: 3 turns, until 08:30."),
    ],
)
def test_commands(table, text, logged):
    assert logged in table.says(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pip s", "could be Secret Doors, Sneaking Around, Strange Idol or Surviving"),
        ("pip chest", "could be Locked Chest or Trapped Chest"),
        ("pip juggle", "No task matches “juggle”"),
        ("zed climb", "starts with “zed”"),
        ("9 climb", "Nobody has seat 9"),
        ("pip", "Now the task"),
        ("pip,pip climb", "names someone twice"),
        ("pip climb 21", "1 to 20, not 21"),
        ("pip climb 0", "1 to 20, not 0"),
        ("pip,oda climb 4", "1 face for 2 characters"),
        ("pip climb -2 14", "“14” is not a modifier"),
        ("pip climb 14 please", "“please” is not a modifier"),
        ("pip climb +1d4", "“+1d4” is not a modifier"),
        ("pip climb -2 rain@n", "“rain@n” is not a modifier"),
        ("pip climb -2 vs20", "“vs20” is not a modifier"),
        ("pip climb vs", "must be a number"),
        ("pip climb vs 18 vs 20", "once"),
        ("pip climb vs 18 quietly", "“quietly” is not a modifier"),
        ("pip climb @secret", "not an audience"),
        ("pip climb with oda", "takes no helpers"),
        ("2d6+1 please", "not dice"),
        ("ask oda listen", "only for open rolls"),
        ("turn 999", "set the clock"),
        ("clock 25:00", "00:00 to 23:59"),
        ("undo", "nothing to undo"),
        ("note " + "x" * 200, "at most 200 characters"),
    ],
)
def test_what_is_not_wholly_understood_does_nothing(table, text, cause):
    before = table.referee.cursor
    assert cause in table.referee.refused("command", command=text)
    assert cause in words(table.referee.get("preview", command=text))
    assert table.referee.cursor == before


def test_the_preview_says_what_enter_will_do(table):
    assert words(table.referee.get("preview", command="pip find vs 20")) == (
        "Enter rolls Finding Traps and Pits for Pip: needs 14. Players see the attempt."
    )
    assert "out of reach" in words(table.referee.get("preview", command="grub find vs 20"))
    assert table.referee.reads() == []


def test_a_whole_name_beats_a_longer_one_and_accents_do_not_matter(table):
    for name in ("Pippa", "Zoë the Bold"):
        CharacterFactory(campaign=table.campaign, name=name)
    assert table.says("pip climb").startswith("Pip,")
    assert table.says("zoe climb").startswith("Zoë the Bold,")
    assert "Pip (seat 2) or Pippa (seat 8)" in table.referee.refused("command", command="pi climb")


def test_the_audience_lasts_one_roll(table):
    assert table.command("pip climb @n").audience == "nothing"
    assert table.command("pip climb").audience == "everything"


def test_dice_are_public_and_notes_private_unless_said(table):
    table.command("d6 3", "note a bell @e", "d6 5 @n", "note a trap")
    assert [line.split(":")[-1] for line in table.player.reads()[2:]] == [
        "a bell",
        " 3 (3, real dice)",
    ]


def test_any_text_is_a_command_or_our_own_refusal(table):
    viewer = own_view(table.campaign.members.get())
    vocabulary = "pip all best 2 climb first str hp level on with vs ask note turn clock timer"
    vocabulary += " @n @ , - +2 14 d6 9:00 ²"
    sentences = st.lists(st.sampled_from(vocabulary.split()), max_size=6).map(" ".join)

    @settings(max_examples=1000)
    @given(st.text() | sentences)
    def check(text):
        try:
            explanation = understand(text, viewer).does
        except Refused as refusal:
            explanation = str(refusal)
        assert explanation.endswith(".")

    check()


def test_undo_does_not_reach_past_what_it_cannot_undo(table):
    table.command("pip hp 0")
    table.referee.do("hire", name="Oops", classes="Theif")
    assert table.told().endswith("Theif is a new class, unless it is Thief")
    assert "“Oops joins the party.” has no undo" in table.referee.refused("undo")
    assert table.hit_points("Pip") == 0


def test_something_prepared_is_found_after_the_library(table):
    table.prepare("trapped-chest", name="Crypt chest")
    assert "Trapped Chest (Crypt chest)" in table.says("pip crypt 9")
    assert "Climbing" in table.says("pip c 9")
    assert "Name who tries" in table.referee.refused("command", command="best crypt")
