"""Pasting, previewing, editing and exporting a key."""

import codecs

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.lib import limits
from tablescreen.dungeons.editing import WholeKey
from tablescreen.dungeons.preview import Preview, in_words
from tablescreen.dungeons.reading.key import read_key
from tablescreen.dungeons.sample import KEY as SAMPLE
from tablescreen.site.new_campaign import start_sample
from tests.support.keys import BARROW
from tests.support.table import Table, fields_of, soup, words


def previewed(table, text, page="add-dungeon", *things):
    return table.referee.form(page, *things)(text=text, preview="yes")


def typed_in(response):
    return fields_of(soup(response).select_one("main form"))["text"][0]


def outline(table):
    state = table.state
    return [
        (room.heading, [(f.name, in_words(state, f).steps) for f in room.features])
        for room in state.outline.rooms
    ]


def exported(table):
    return table.referee.get("export-dungeon", table.state.dungeon).text


def test_the_preview_saves_nothing_and_offers_what_prose_speaks_of(table):
    page = previewed(table, BARROW)
    assert "4 rooms, 6 features and 1 table" in words(page)
    assert "• a bucket, rusted through" in words(page)
    assert (table.state.dungeon, table.campaign.random_tables.count()) == (None, 0)
    (offer,) = soup(page).select("[name=offer]")
    assert "Room 3a: - Pit: find traps 18, disarm 18" in words(page)
    assert "A loose slab at the bottom covers a pit." in offer.parent.text
    saved = table.referee.client.get(table.referee.form_in(page)(offer=offer["value"]).url)
    assert soup(saved).select_one("main .banner").text == "Saved: 4 rooms, 7 features and 1 table."
    assert "through\n- Pit: find traps 18, disarm 18\n\n## 12." in exported(table)


OFFERS = {
    "The chest is trapped.": ["Trap"],
    "A secret door opens north. The gate has a rusty lock.": ["Secret door", "Lock"],
    "The oak door is stuck fast.": ["Stuck door"],
    "East\tSecret Stuck Iron Door": ["Secret door", "Stuck door"],
    "A locked iron chest, with a poison needle.": ["Poison needle", "Locked chest"],
    "Behind the arras is a secret\npassage.": ["Secret passage"],
    "Treasure: not any\nPitfall, ten feet deep": ["Pitfall"],
    "There are no traps, and the door isn't locked.": [],
    "Not large, but trapped.": ["Trap"],
    "An unlocked trap door, a pitcher and a lock of hair.": [],
    "A dwarf is trapped in the fire pit. Two ghosts are locked in battle.": [],
    "Traps: none. A rat is hidden behind the door.": [],
    "A pit.\n- Hole: find traps": [],
    "It is locked.\n- Box: DEX 13+ else 6+": [],
    "Bare.\n\n# Level 2\nEvery door here is locked.": [],
}


def test_offers(table):
    state = table.state
    for prose, offered in OFFERS.items():
        offers = Preview(state, WholeKey(None), f"1. Hall\n{prose}").offers
        assert [offer.lines[0][1][2:].partition(":")[0] for offer in offers] == offered, prose


def test_an_offer_goes_to_its_own_room_among_twins(table):
    key = "Room 1\nA pit.\n\nLevel 2\nRoom 1\nA pit.\nTable: T (d2)\n1 x\n2 y\n\nDeep."
    page, line = previewed(table, key), "\n- Pit: find traps 18, disarm 18"
    boxes = [box["value"] for box in soup(page).select("[name=offer]")]
    texts = [typed_in(table.referee.form_in(page)(offer=box, preview="yes")) for box in boxes]
    assert [text.strip() for text in texts] == [key.replace("pit.", f"pit.{line}", 1), key + line]


@pytest.mark.parametrize(
    "key",
    [
        "Mill|Random encounters (2 in 6 per turn)|1 - rats|2 - bats||Rooms||1 - A|Dry.||2 - B",
        "Wandering monsters: 2-in-6 every turn|1 rats|2 bats||Loot|1 x|2 y||1. A|2. B",
        "1. A|2. B||WANDERING MONSTERS|Each turn they come|2 in 6. Roll 1d2:|1. rats|2. bats",
        "1. A|## Encounters (2-in-6, every turn)||¦ d2 ¦ What ¦|¦-¦-¦|¦1¦rats¦|¦2¦bats¦||2. B",
    ],
)
def test_a_list_of_wandering_monsters_is_offered_as_a_table(table, key):
    page = previewed(table, key.replace("|", "\n").replace("¦", "|"))
    table.referee.form_in(page)(offer=soup(page).select_one("[name=offer]")["value"])
    assert "bats" in table.command("room 2", "wandering 2 2").words
    assert (len(outline(table)), table.state.wandering_turns) == (2, 1)
    assert not Preview(table.state, WholeKey(None), exported(table)).offers


STEPS = {
    "listen": "Listening at Doors, WIS against 15",
    "Find Traps DC 22": "Finding Traps and Pits, WIS against 22",
    "climb vs 12 -2 slime @a": "Climbing, STR against 12, -2 slime, players see the attempt",
    "climbing 12, +2 rope": "Climbing, STR against 12, +2 rope",
    "Strength check 18": "STR against 18",
    "save vs. poison or die": "save vs poison",
    "save poison -2 (or sleep, for a day)": "save vs poison, -2 (or sleep, for a day)",
    "disarm (DC 20)": "Disarming Traps, DEX against 20",
    "save vs poison (-2)": "save vs poison, -2",
    "save vs poison or die, -2": "save vs poison, -2",
    "Save vs. breath for half damage": "save vs breath",
    "climb 12 (see: area 4; slick)": "Climbing, STR against 12 (see: area 4; slick)",
    "climb\n  12 -2 slime": "Climbing, STR against 12, -2 slime",
    "locked, shown as a box": "Locked Chest, DEX 13+ automatic, else roll 11+",
    "locked chest 16+": "Locked Chest, DEX 13+ automatic, else roll 16+",
    "heavy, needs a crowbar": (
        "Heavy Door, STR 18+ automatic, else roll 16+, equipment: a crowbar"
    ),
    "INT 16+ automatic for Thief or Monk, else roll 11+, +5 for Sage": (
        "INT 16+ automatic for Thief and Monk, else roll 11+, favoured: Sage"
    ),
    "idol WIS 18+ else 6+": "Strange Idol, WIS 18+ automatic, else roll 6+",
}
NOT_UNDERSTOOD = {
    "find traps 18, disrm 20": "No task matches “disrm”",
    "fnid traps 18": "No task matches “fnid traps”",
    "door 15": "“door” could be",
    "locked": "write its name in full",
    "open": "write its name in full",
    "pit": "write its name in full",
    "disarm (DC 20 by touch)": "“by” is not a modifier",
    "save posion": "is not a threat",
    "save poison 14": "each has their own number",
    "climb 15 +1d4": "A step's modifier is a number",
    "DEX 99+ else 11+": "at most 30",
    "DEX 13+ else 11+, +3 for Thief": "the favoured get +5",
    "climb 13+ else 11+": "Climbing is not an Obstacle",
    ", ".join(["climb"] * 9): "at most 8 steps",
}


def test_steps(table):
    state = table.state
    for typed, read in STEPS.items():
        (room,) = read_key(f"1. Hall\n* **Thing:** {typed}.", state).rooms
        found = [(feature.name, in_words(state, feature).steps) for feature in room.features]
        assert (room.doubts, found) == ([], [("Thing", [read])]), typed


def test_a_line_that_is_not_understood_is_named_and_kept(table):
    state = table.state
    for typed, why in NOT_UNDERSTOOD.items():
        (room,) = read_key(f"1. Hall\n- Thing: {typed}", state).rooms
        assert (room.features, room.notes) == ([], f"• Thing: {typed}")
        assert f"“- Thing: {typed}” is kept as a note" in room.doubts[0]
        assert why in room.doubts[0]
    key = "- Early: climb\n1. Hall\n- Needle: disrm 20\n- Treasure: 200 gp"
    page = previewed(table, key)
    assert len(soup(page).select("#preview .caution")) == 2
    assert "Kept as notes, with nothing to roll: “Treasure”." in words(page)
    table.add_dungeon(key)
    table.command("room 1")
    assert "“disrm”" in words(table.referee.get("table"))
    assert exported(table) == f"{key}\n"


def test_prose_is_no_feature_and_no_cause_for_doubt(table):
    key = (
        "1. Hall\n▶ **Door:** Heavy, made of oak\n- Grub: STR 12, DEX 9, CON 14\n"
        "- **Searching:** Finds 20 gp.\nOgre: AC 15, HD 4\nHP 12 ☐☐☐☐☐ ☐☐☐☐☐ ☐☐\n> Wall: climb 15"
    )
    (room,) = read_key(key, table.state).rooms
    assert (room.features, room.doubts) == ([], [])
    assert room.asides == ["Kept as notes, with nothing to roll: “Door”, “Grub” and “Searching”."]


DOUBTS = {
    "1. Hall\nNeedle: find traps 18, disarm 20": "Write a feature as “- Name: steps”",
    "1. Hall\n- Needle - find traps 18": "Write a feature as “- Name: steps”",
    "1. Hall\n2 Guard room\n3. Well": "“2 Guard room” is kept in the notes of room 1",
    "1. Hall. Bare. 2. Cell. Damp.": "“2. Cell. Damp.” is kept in the notes of room 1",
    "Rumours:\n1. x\n2. y\n\n1. Hall": "Above the first room: The lines numbered 1 and 2",
    "## Wandering Monsters\n| d2 | What |\n|-|-|\n| 1 | x |\n\n1. Hall": "To roll on it, put",
    "1. Hall\nwandering: Rats": "It counts only above the first room",
    "1. Hall\n- Panel: secret doors\n20": "If it is the number of “secret doors”, join it",
    "Room 1\nRoom 1": "More than one room is numbered 1",
}


def test_what_may_have_been_misread_is_named(table):
    state = table.state
    for key, doubt in DOUBTS.items():
        (found,) = Preview(state, WholeKey(None), key).doubts
        assert doubt in found


def test_rooms_in_rows_are_edited_as_any_other(table):
    key = "| Room | Name | Notes |\n|-|-|-|\n| 1 | Adit | Rails. | 5 gp |\n| 2 | Sump | Wet. |"
    dungeon = table.add_dungeon(key)
    assert list(dungeon.rooms.order_by("position").values_list("title", "notes")) == [
        ("Adit", "Rails. · 5 gp"),
        ("Sump", "Wet."),
    ]
    table.referee.submit("edit-room", table.state.outline.rooms[0], text="| 1 | Way |\n- A: climb")
    table.referee.submit("add-room", dungeon, text="3. Lake")
    assert [heading for heading, _ in outline(table)] == ["1. Way", "2. Sump", "3. Lake"]
    assert (dungeon.name, table.state.outline.rooms[0].features[0].name) == ("A dungeon", "A")


def test_the_title_and_what_wanders(table):
    state = table.state
    for opening, title in {
        "---\ntags:\n  - osr\ntitle: 'The Mill'\n---\n## Rooms": "The Mill",
        "---\nlayout: page\n---\n#dungeon #osr\n## The Mill": "The Mill",
        "The Mill\n\n## Background": "The Mill",
        "# \u200e": "A dungeon",
        "# [[The Mill]]": "The Mill",
        "```markdown\n## The Mill": "The Mill",
    }.items():
        assert read_key(f"{opening}\n1. Hall", state).name == title
    for line in (
        "Rats (2-in-6 chance every three turns)",
        "[[Rats]], 1-2 on d6, check every 3 turns",
    ):
        read = read_key(f"**Wandering monsters:** {line}\n1. Hall", state).wandering
        assert (read.table, read.in_six, read.turns) == ("Rats", 2, 3)


def test_a_key_has_only_so_many_different_steps(table, monkeypatch):
    monkeypatch.setattr(limits, "DIFFERENT_STEPS", 3)
    key = "1. Hall" + "".join(f"\n- A: climb {n}\n- B: moss {n}" for n in (1, 2, 3, 3))
    assert read_key(key, table.state).feature_count == 4
    assert "at most 3 steps that are worded" in words(previewed(table, f"{key}\n- A: climb 4"))


@pytest.mark.parametrize(
    ("key", "why"),
    [
        ("Only prose", "No room was found"),
        (BARROW.replace("4-5", "5"), "In the table “Barrow dead (1d6)”: There is a gap"),
        (BARROW.replace("1 in 6", "7 in 6"), "1 to 6 times in 6"),
        ("1. A\n" + "- B: climb\n" * 21, "Room 1 can have at most 20 features"),
        ("\n".join(f"Room {n}" for n in range(limits.ROOMS + 1)), "at most 2,000 rooms"),
        ("1. A\n" + "x" * limits.KEY_LENGTH, "at most 1,000,000 characters"),
    ],
    ids=range(6),
)
def test_a_refusal_keeps_the_text_and_saves_nothing(table, key, why):
    page = table.referee.form("add-dungeon")(text=key)
    assert why in words(soup(page).select_one("main .notice"))
    assert typed_in(page).strip() == key.strip()
    assert not table.campaign.dungeons.exists()


def test_a_file_as_people_save_it_is_the_same_key(barrow):
    expected, crlf = outline(barrow), BARROW.replace("\n", "\r\n")
    for data in (codecs.BOM_UTF8 + crlf.encode(), crlf.encode("utf-16"), BARROW.encode()):
        other = Table(barrow.referee.user)
        other.referee.submit("add-dungeon", file=SimpleUploadedFile("key.txt", data))
        assert (outline(other), exported(other)) == (expected, BARROW)


def test_an_export_pastes_into_another_campaign_with_nothing_tried(crypt):
    crypt.command("pip find 15")
    other = Table(crypt.referee.user)
    other.add_dungeon(exported(crypt))
    assert (outline(other), other.standing("Poison needle")) == (outline(crypt), "")
    assert other.state.wandering_table.rule == crypt.state.wandering_table.rule


def test_an_export_follows_its_tables_and_brings_those_they_call(barrow):
    barrow.add_table("Loot", "gold\nbones")
    rows = "1d4\n1-3 Rats\n4 A ghoul with [[Loot]]"
    barrow.referee.submit("edit-random-table", barrow.state.wandering_table, name="Dead", rows=rows)
    other = Table(barrow.referee.user)
    other.add_dungeon(exported(barrow))
    assert other.state.wandering_table.name == "Dead"
    assert "A ghoul with gold" in other.says("roll dead 4 1")


def test_a_key_never_overwrites_a_table_that_is_not_its_own(table):
    mine = table.add_table("Barrow dead", "rats\nbats")
    assert "so this one is Barrow dead (The Barrow of Hethe)" in words(previewed(table, BARROW))
    table.add_dungeon(BARROW)
    table.add_dungeon(BARROW.replace("ghouls", "wights"))
    mine.refresh_from_db()
    assert (mine.version, table.campaign.random_tables.count()) == (1, 2)
    assert "wights" in table.says("wandering 1 4")


def test_a_table_that_came_with_two_keys_is_changed_by_neither(barrow):
    first = barrow.state.wandering_table
    barrow.add_dungeon(BARROW.replace("Hethe", "Ulf"))
    barrow.edit_key("ghouls", "wights")
    first.refresh_from_db()
    assert (first.version, "wights" in barrow.says("wandering 1 4")) == (1, True)


def test_a_table_that_leaves_the_key_is_named(barrow):
    page = previewed(barrow, BARROW.replace("Barrow dead", "Ghosts"))
    assert "Barrow dead is renamed Ghosts" in words(page)
    page = previewed(
        barrow, BARROW.partition("## Table")[0] + "## Table: Ghosts\n1: Wisp\n2: Shade"
    )
    assert "Barrow dead leaves the key, and stays among" in words(page)


def test_words_beside_a_tables_rows_are_kept(barrow):
    barrow.edit_key("(1d6)\n", "(1d6)\nOnly by night.\n")
    assert "(1d6)\nOnly by night.\n1-3" in exported(barrow)


EDITS = [
    ("disarm 20", "disarm 19"),
    ("## 12.", "## 11. Stair\n\n## 12."),
    ("## 12. Crypt of the Thane", "## 12. Stair\n\n## 13. Crypt of the Thane"),
    ("Crypt of the Thane", "Tomb"),
    ("12. Crypt of the Thane", "14. Tomb"),
    ("find traps 18, disarm 20", "find traps 18, climb, disarm 20"),
]


@pytest.mark.parametrize(("old", "new"), EDITS)
def test_history_and_the_current_room_outlast_an_edit(crypt, old, new):
    attempt = crypt.command("pip find 15", "pip disarm 13")
    before, room = crypt.summary(attempt), crypt.state.room.uuid
    crypt.edit_key(old, new)
    assert crypt.standing("Poison needle") == "found by Pip; tried by Pip"
    assert (crypt.summary(attempt), crypt.state.room.uuid) == (before, room)


def test_history_follows_a_rename_a_move_and_a_slip(crypt):
    crypt.command("pip find 15")
    crypt.edit_key("Poison needle", "Dart")
    line = "- Dart: find traps 18, disarm 20, save poison\n"
    moved = exported(crypt).replace(line, "").replace("- Shaft", f"{line}- Shaft")
    crypt.referee.submit("edit-dungeon", crypt.state.dungeon, text=moved)
    crypt.edit_key("disarm 20", "disrm 20")
    crypt.edit_key("disrm 20", "disarm 21")
    assert crypt.standing("Dart") == "found by Pip"


def test_a_bad_paste_and_a_removed_room_can_be_taken_back(crypt):
    crypt.command("pip find 15")
    dungeon = crypt.state.dungeon
    for mishap in (
        lambda: crypt.referee.submit("edit-dungeon", dungeon, text="7. Elsewhere"),
        lambda: crypt.referee.submit("edit-room", crypt.state.room, remove="yes"),
    ):
        mishap()
        assert crypt.state.room is None
        crypt.referee.form("edit-dungeon", dungeon, earlier="")()
        assert (exported(crypt), crypt.state.room.number) == (BARROW, "12")
        assert crypt.standing("Poison needle") == "found by Pip"


def test_pasting_it_again_is_the_same_dungeon_and_a_namesake_is_not(crypt):
    crypt.command("pip find 15")
    assert "You have this dungeon already" in words(previewed(crypt, BARROW))
    first = crypt.add_dungeon(BARROW.replace("Six", "Seven"))
    assert (crypt.campaign.dungeons.count(), crypt.standing("Poison needle")) == (1, "found by Pip")
    second = crypt.add_dungeon("# The Barrow of Hethe\n1. Another door")
    assert (second != first, crypt.state.room, crypt.state.wandering_table) == (True, None, None)
    crypt.referee.do("change-dungeon", first, action="play")
    assert crypt.state.room.number == "12"


def test_rooms_are_edited_and_added_one_at_a_time(barrow):
    dungeon, guard_room = barrow.state.dungeon, barrow.state.outline.rooms[1]
    stale = barrow.referee.form("edit-room", guard_room)
    barrow.referee.submit("add-room", dungeon, text="11. Stair\n- Steps: climb 9")
    stale(text="2) Guard room\nSwept.")
    assert [room.number for room in barrow.state.outline.rooms] == ["1", "2", "3a", "11", "12"]
    expected = BARROW.replace("Two benches and a dry well. Nothing is hidden here.", "Swept.")
    assert exported(barrow) == expected.replace("## 12.", "11. Stair\n- Steps: climb 9\n\n## 12.")
    assert "Start with the room's number" in words(stale(text="Swept again."))


def test_a_second_referees_change_is_shown_before_it_is_replaced(barrow):
    stale = barrow.referee.form("edit-dungeon", barrow.state.dungeon)
    barrow.edit_key("Six stone", "Nine stone")
    page = stale(text=BARROW.replace("Two benches", "No benches"))
    assert "Nine stone" in soup(page).select_one("#theirs").text
    assert "No benches" in typed_in(page)
    assert "Nine stone" in exported(barrow)
    barrow.referee.form_in(page)()
    assert "No benches" in exported(barrow)


def test_a_stale_page_neither_removes_a_changed_room_nor_hides_its_removal(crypt):
    stale = crypt.referee.form("edit-room", crypt.state.room)
    crypt.edit_key("Six stone", "Nine stone")
    page = stale(remove="yes")
    assert ("Not removed" in words(page), "Nine stone" in typed_in(page)) == (True, True)
    crypt.referee.form_in(page)(remove="yes")
    page = stale()
    assert "this room was removed meanwhile" in words(page)
    crypt.referee.form_in(page)()
    assert crypt.state.room.number == "12"


def test_what_wanders_may_be_added_later_or_come_back(table):
    table.add_dungeon("wandering: cave rats\n1. A")
    table.command("room 1")
    rats = table.add_table("Cave Rats", "rats\nmore rats")
    assert (table.state.wandering_table, "more rats" in exported(table)) == (rats, True)
    table.referee.do("change-random-table", rats, action="remove")
    table.edit_key("1. A", "1. B")
    table.referee.do("change-random-table", rats, action="restore")
    assert table.state.wandering_table == rats


def test_a_step_keeps_its_task_and_its_number_when_the_rules_change(crypt):
    crypt.edit_task("disarming-traps", name="Tinkering", difficulty=5)
    crypt.edit_task("listening-at-doors", difficulty=9)
    crypt.edit_key("Falling block", "Block")
    assert "Tinkering (Block): Failure, 9 against 18" in crypt.says("pip block tinker 3")
    assert "against 9" in crypt.says("pip bronze listen 3")
    crypt.edit_key("disarm 18", "disarm 7")
    assert "against 7" in crypt.says("pip block tinker 3")


def test_the_sample_has_a_dungeon_that_is_wholly_understood(table):
    sample = Table(table.referee.user, start_sample(table.referee.user).campaign)
    key = read_key(SAMPLE, sample.state)
    assert key.tally == "4 rooms, 6 features and 1 table"
    assert not any(room.doubts or room.asides for room in key.rooms)
    assert (exported(sample).strip(), sample.referee.reads()) == (SAMPLE, [])


def test_tables_renamed_in_the_key_stay_themselves_and_their_callers_follow(table):
    rows = "1: {0} one\n2: {0} two\n3: {0} three\n4: {1}"
    dead, loot = rows.format("Ghoul", "gold"), rows.format("Gem", "[[Old dead]]")
    key = f"1. Gate\n\n## Table: Old dead (1d4)\n{dead}\n\n## Table: Old loot (1d4)\n{loot}"
    dungeon = table.add_dungeon(key)
    table.add_table("Roads", "[[Old dead]]\n[[Old loot]]")
    table.edit_key("Table: Old", "Table: New")
    assert table.state.dungeon.tables == dungeon.tables
    assert {each.name: each.calls for each in table.state.random_tables} == {
        "New dead": [],
        "New loot": ["new dead"],
        "Roads": ["new dead", "new loot"],
    }
