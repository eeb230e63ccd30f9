"""Searching rooms and working at features."""

import pytest

from tablescreen.table.digest import digest
from tests.support.table import soup, words


def preview(table, text):
    return words(table.referee.get("preview", command=text))


def entry_on_the_screen(table, entry):
    return soup(table.referee.get("table")).select_one(f"#entry-{entry.uuid}")


def offered(table, entry):
    buttons = entry_on_the_screen(table, entry).select("[data-choose]")
    return {button.text.strip(): button["data-choose"] for button in buttons}


def test_one_die_a_searcher_is_held_against_each_hidden_feature(crypt):
    assert "needs 12 for Poison needle, needs 16 for Falling block" in preview(crypt, "pip find")
    said = crypt.says("pip,oda,brannoc find 15,19,2")
    assert "Found by Pip and Oda: Poison needle. Found by Oda: Falling block." in said
    assert crypt.standing("Falling block") == "found by Oda"
    assert crypt.standing("Door behind the tapestry") == ""
    assert "Nothing more." in crypt.says("pip find 20")


def test_players_get_the_same_in_an_empty_room(barrow):
    def told(room):
        before = barrow.state.minute
        barrow.command(f"room {room}")
        bodies = [barrow.command(text).public.body for text in ("pip find 15", "oda secret 15 @e")]
        return bodies, barrow.state.minute - before

    assert told(2) == told(12) == told("none")
    assert "Nothing to find." in barrow.referee.reads()[-3]


def test_a_features_own_find_step_reveals_no_more_than_a_search(table):
    table.add_dungeon(
        "1. A\n- Dart: find traps 22 -1 dust, shown as a dart\n- Hole: find traps 9 @e"
    )
    assert "needs 17" in preview(table, "pip dart")
    assert "against 22" in words(table.panel(table.state.outline.rooms[0].features[0].steps[0]))
    missed = table.command("pip dart 15 @e")
    assert "Failure, 20 against 22" in table.summary(missed)
    assert "Players read Success" in words(entry_on_the_screen(table, missed))
    assert missed.public.body == table.command("pip find 15 @e").public.body
    found, _ = table.command("pip dart 20"), table.command("oda dart 17")
    table.repair(found, "void")
    assert table.standing("Dart") == "missed by Pip and Oda"
    table.command("pip hole 15")
    assert "21 against 9" in table.told()


def test_the_crawl_is_shown_wherever_traps_are_sought(barrow):
    for room, command in (("none", "pip find"), ("2", "pip find"), ("2", "pip needle")):
        barrow.command(f"room {room}")
        assert "crawl" in preview(barrow, command)
        assert "crawl" in words(entry_on_the_screen(barrow, barrow.command(f"{command} 1")))
    step = barrow.state.outline.rooms[-1].features[0].steps[0]
    assert "crawl" in words(barrow.panel(step).select_one("#search-note"))
    assert "crawl" not in preview(barrow, "pip secret")


def test_a_success_offers_the_features_own_next_step(crypt):
    (label, step), *others = offered(crypt, crypt.command("pip find 15")).items()
    assert (label, others) == ("Next: Disarming Traps (Poison needle)", [])
    failure = crypt.roll(step, 2, face__2=13)
    assert "Failure, 19 against 20" in crypt.summary(failure)
    assert list(offered(crypt, failure)) == ["Next: Save vs poison (Poison needle)"]
    crypt.command("room 2")
    assert offered(crypt, crypt.command("pip find 20")) == {}


def test_a_task_means_the_rooms_feature_by_command_and_by_its_tile(crypt):
    crypt.command("pip find 15")
    assert "Disarming Traps at Poison needle for Pip: needs 14" in preview(crypt, "pip disarm")
    assert "against 20" in crypt.summary(crypt.roll("disarming-traps", 2, face__2=2))
    assert "against 18" in crypt.summary(crypt.roll("disarming-traps", 2, at="elsewhere"))
    assert "(Poison needle)" in crypt.says("pip save poison")
    assert "(Poison needle)" not in crypt.says("pip save breath")
    assert "Falling block has not been found" in preview(crypt, "pip disarm block")
    crypt.command("room 2")
    assert "Disarming Traps for Pip: needs 12" in preview(crypt, "pip disarm")


def test_with_two_such_traps_it_asks_which(crypt):
    crypt.command("pip find 20")
    which = "at which: Poison needle or Falling block?"
    assert which in crypt.referee.refused("command", command="pip disarm")
    assert which in crypt.referee.refused("roll", task=crypt.task("disarming-traps").uuid, who=2)
    block = crypt.panel("disarming-traps").find("option", string="Falling block")["value"]
    assert "(Falling block): Success" in crypt.summary(
        crypt.roll("disarming-traps", 2, face__2=20, at=block)
    )
    for words_ in ("disarm", "needle", "disarm needle", "poison needle disarm"):
        assert "at Poison needle for Pip: needs 14" in preview(crypt, f"pip {words_}")
    assert "Falling block has already been disarmed" in preview(crypt, "pip block")


def test_a_feature_with_two_things_to_do_asks_which(barrow):
    refusal = barrow.referee.refused("command", command="grub bronze")
    assert "listen or opening doors 18" in refusal
    barrow.command("grub bronze open 20")
    assert barrow.standing("Bronze doors") == "opened by Grub"


def test_a_namesake_in_another_room_is_not_meant(table):
    table.add_dungeon("1. A\n- Door: climb 9\n- Secret door: secret 5\n2. B\n- Door: climb 30")
    assert "more than one Door" in table.referee.refused("command", command="pip door")
    table.prepare("Gate 1", "listen, climb 4"), table.prepare("Gate 12", "listen, climb 5")
    assert "against 4" in table.says("pip gate 1 climb")
    table.command("room 2")
    assert "against 30" in table.says("pip door 3")
    assert "Nothing to find" in table.says("pip secret door 19")


def test_a_step_is_never_more_public_than_the_task_that_was_named(table):
    table.add_dungeon("1. A\n- Door: listen @e\n- Wall: climb @n")
    table.command("room 1")
    audiences = [table.command(f"pip {task}").audience for task in ("listen", "climb", "door")]
    assert audiences == ["attempt", "nothing", "everything"]


def test_players_read_no_private_name_and_their_own_rolls_meet_no_feature(barrow):
    barrow.command("room 1")
    assert "(Bronze doors): Failure, 17 against 18" in barrow.says("grub open 14")
    assert barrow.told().startswith("Grub, Opening Doors: Failure, 17 against 18")
    barrow.set(players_roll=True)
    barrow.player.do("roll-own", barrow.character("Pip"), barrow.task("opening-doors"))
    assert "against 15" in barrow.told()


def test_a_request_for_a_features_save_is_answered_by_a_bare_command(crypt):
    crypt.command("ask pip needle save", "room 2")
    assert "(Poison needle): Failure, 13 against 14" in crypt.says("pip save 13")
    assert (crypt.state.requests, crypt.standing("Poison needle")) == ([], "Pip failed to save")


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_what_is_found_is_what_the_standing_entries_say(crypt, order):
    searches = crypt.command("pip find 15"), crypt.command("oda find 16")
    crypt.repair(searches[order[0]], "void")
    assert crypt.standing("Poison needle") == f"found by {['Pip', 'Oda'][order[1]]}"
    crypt.repair(searches[order[1]], "void")
    assert crypt.standing("Poison needle") == ""
    for search in searches:
        crypt.repair(search, "restore")
    assert crypt.standing("Poison needle") == "found by Pip"


def test_a_fixed_search_is_held_against_the_room_of_its_day(crypt):
    search = crypt.command("pip find 11")
    made = search.body
    assert crypt.standing("Poison needle") == "missed by Pip"
    crypt.edit_key("find traps 22", "find traps 2")
    assert "Found by Oda: Poison needle. Missed: Falling block." in crypt.fix(
        search, r0__who=crypt.character("Oda").uuid, r0__face=15
    )
    assert "(room 2)" in crypt.fix(search, room="2")
    assert crypt.standing("Poison needle") == ""
    assert "has no room “9”" in crypt.referee.form("fix", search)(room="9").text
    crypt.fix(search, room="12", r0__who=crypt.character("Pip").uuid, r0__face=11)
    assert search.body == made
    assert "Found by Pip: Door behind" in crypt.fix(
        search, task=crypt.task("secret-doors").uuid, r0__face=20
    )


def test_a_search_can_be_moved_into_the_room_that_was_forgotten(barrow):
    search = barrow.command("pip find 15")
    assert "Found by Pip: Poison needle" in barrow.fix(search, room="crypt")


def test_retiring_the_search_leaves_a_trap_disarmed(crypt):
    crypt.command("mark block found", "mark block disarmed")
    crypt.referee.do("change-task", crypt.task("finding-traps-and-pits"), action="retire")
    assert crypt.standing("Falling block") == "found; disarmed"


def test_marks_by_hand(crypt):
    crypt.command("pip find 15", "mark needle not found", "mark block found", "mark block disarmed")
    assert (crypt.standing("Poison needle"), crypt.standing("Falling block")) == (
        "",
        "found; disarmed",
    )
    crypt.command("oda find 16", "undo", "undo", "undo", "undo")
    assert (crypt.standing("Poison needle"), crypt.standing("Falling block")) == (
        "found by Pip",
        "missed by Pip",
    )
    assert "found, disarmed or sprung" in crypt.referee.refused(
        "command", command="mark needle open"
    )


def test_any_trap_can_be_sprung_and_is_then_hidden_no_longer(crypt):
    crypt.command("pip find 2", "mark block sprung")
    crypt.referee.do(
        "mark-feature", step=crypt.state.room.features[0].steps[0].uuid, sprung=1, done=1
    )
    assert crypt.standing("Falling block") == "missed by Pip; sprung"
    assert "Nothing more" in crypt.says("oda find 2")
    assert "(Poison needle)" in crypt.says("pip save poison 2")
    crypt.command("mark needle not sprung")
    assert crypt.standing("Poison needle") == "missed by Pip and Oda"
    assert "marked found." in crypt.referee.refused("command", command="mark tapestry sprung")


def test_one_try_at_each_door_counts_searches_and_direct_tries(crypt):
    crypt.command("faelen tapestry passing 2")
    assert "Faelen has already had a try" in preview(crypt, "faelen passing")
    assert "already" not in preview(crypt, "faelen secret")
    assert [chip.text for chip in crypt.panel("climbing").select(".chip.tried")] == ["Passing 18"]


def test_a_house_task_can_search_and_meets_its_own_number(crypt):
    crypt.referee.submit("add-task", name="Sniffing", difficulty=10, audience="attempt")
    refused = crypt.referee.form("edit-campaign-rules")(search_traps="Snuffing")
    assert "No task is called Snuffing" in words(refused)
    crypt.referee.submit("edit-campaign-rules", search_traps="Finding Traps and Pits, sniffing")
    assert "Found by Grub: Falling block" in crypt.says("grub sniff 10")


def test_rooms_are_found_and_left(barrow):
    for typed, number in (
        ("3A", "3a"),
        ("#12", "12"),
        ("guard", "2"),
        ("needle", "12"),
        ("1", "1"),
    ):
        barrow.command(f"room {typed}")
        assert barrow.state.room.number == number
    assert soup(barrow.referee.get("room", find="benches")).b.text == "2. Guard room"
    assert "has no room “3”" in barrow.referee.refused("command", command="room 3")
    assert "could be 1. Mouth of the barrow or 12." in barrow.referee.refused(
        "command", command="room door"
    )
    assert [b.b.text for b in soup(barrow.referee.get("room", find="1")).select("button")] == [
        "1. Mouth of the barrow",
        "12. Crypt of the Thane",
    ]
    assert barrow.newest.session is None
    barrow.command("undo")
    assert barrow.state.room.number == "12"


def test_a_room_is_read_ahead_without_moving_the_party(barrow):
    move = barrow.command("room 2")
    for typed in ("12", "needle", "drowned army"):
        listed = words(barrow.referee.get("room", find=typed))
        assert "Six stone beds" in listed
        assert "Falling block: find traps 22, disarm 18" in listed
    assert "Six stone beds" not in words(barrow.referee.get("room", find="door"))
    assert barrow.newest == move


def test_a_character_called_room_or_mark_keeps_their_commands(crypt):
    for name in ("Roomy", "Mark"):
        crypt.referee.submit("add-character", name=name)
    assert crypt.says("room climb").startswith("Roomy, Climbing")
    assert crypt.says("mark climb").startswith("Mark, Climbing")
    assert crypt.says("mark block found") == "Falling block: found."


def test_the_dungeon_says_what_wanders_and_how_often(table):
    table.referee.do("set-wandering-table", table=table.add_table("Wilds", "elk\nboar").uuid)
    table.add_dungeon(
        "wandering: Rats, 6-in-6 every 3 turns\n1. A\n## Table: Rats\nrats\nmore rats"
    )
    table.referee.do("switch-checks", checks=True)
    assert table.state.wandering_table.name == "Wilds"
    checks = table.command("room 1", "room none", "turn 6").consequences.get()
    assert (len(checks.body["minutes"]), "rats" in checks.words) == (2, True)
    table.referee.do("change-dungeon", table.state.dungeon, action="remove")
    assert table.state.wandering_table.name == "Wilds"


def test_the_referees_digest_has_the_rooms_and_what_is_still_missed(barrow):
    session = barrow.command("turn", "room 12", "pip find 2", "pip find 15").session
    lines = list(digest(barrow.state, barrow.referee.campaign_side, session).lines())
    assert "Places: Crypt of the Thane (12)." in lines
    assert lines[lines.index("Loose ends:") + 1 :] == ["• Falling block in room 12 was missed."]


def test_an_unlisted_obstacle_by_command(table):
    said = table.says("best dex 17+ else 11+, +5 for Pick Locks 6")
    assert said.startswith("Pip, An obstacle: Success, 11 against 11 (6 +5 Pick Locks")
    assert "Automatic" in table.says("faelen DEX 13+ else 11+ @n")
    assert "Locked Chest: Failure, 3 against 16" in table.says("faelen locked 18+ else 16+ 3")
    assert "Give the ability first" in table.referee.refused("command", command="pip 13+ else 11+")


def test_npcs_by_command(table):
    entry = table.command("npc Old Tom sneak 12 on pip +3 -1 mud")
    assert "Old Tom, Sneaking Around: Failure, 14 against 15 (12 +3 NPC -1 mud" in table.summary(
        entry
    )
    assert ("Pip watches" in table.summary(entry), entry.audience) == (True, "nothing")
    assert table.says("monster save spells 14 vs 14").startswith("NPC, Save vs spells: Success")
    assert table.says("npc ghoul save vs 2 +1").startswith("Ghoul, Save vs")
    for text, why in (
        ("npc save", "Give the number"),
        ("npc heavy", "needs a sheet"),
        ("npc", "a task"),
    ):
        assert why in table.referee.refused("command", command=text)


SLIMY = """1. Bare
2. Shaft
- Wall: climbing 15 -5 slime
- Needle: find traps 18, disarm 20, save poison -4 venom, shown as a needle
- Panel: secret doors 25, passing 25, opening doors 22"""


@pytest.fixture
def shaft(table):
    table.add_dungeon(SLIMY)
    table.command("room 2")
    return table


def test_a_task_alone_never_means_something_unfound_or_a_disarmed_traps_save(shaft):
    def told():
        return [shaft.command(text).public.body for text in ("grub open 14", "pip save poison 15")]

    in_the_shaft = told()
    assert "Not at Needle, which is unfound" in preview(shaft, "pip save poison")
    shaft.command("room 1")
    assert told() == in_the_shaft
    shaft.command("room 2", "mark needle found")
    poison = f"{shaft.task('saving-throws').uuid}:deathorpoison"
    assert "Save vs poison (Needle): Failure, 11" in shaft.summary(
        shaft.roll(poison, 2, face__2=15)
    )
    assert "magical poison (Needle)" in shaft.says("pip save poison magic")
    assert "Needle" not in shaft.says("pip save death")
    shaft.command("mark needle disarmed")
    assert "Needle" not in shaft.says("pip save poison")


def test_a_steps_modifier_comes_and_goes_with_the_step(shaft):
    wall = shaft.state.room.features[0].steps[0]
    assert "10 against 15" in shaft.fix(shaft.command("pip track 10"), task=wall.uuid)
    assert "slime" not in shaft.fix(shaft.command("pip climb 10"), task="nowhere")
    npc = shaft.command("npc wall 10 +2")
    assert "(11 +2 NPC -5 slime" in shaft.fix(npc, r0__face=11, r0__target=9)


def test_a_bare_command_answers_a_request_where_and_as_it_was_asked(shaft):
    assert "Climbing at Wall: Oda" in preview(shaft, "ask oda climb")
    shaft.command("ask oda climb -2 rain", "mark needle found", "ask pip disarm")
    assert "-5 slime -2 rain" in shaft.says("oda climb 15")
    shaft.command("room 1", "ask oda climb")
    assert "(Needle): Failure, 19 against 20" in shaft.says("pip disarm 13")
    shaft.command("room 2")
    assert "Wall" not in shaft.says("oda climb 15")
    assert shaft.state.requests == []


def test_a_feature_named_under_where_keeps_its_number(shaft):
    passing = shaft.roll("passing-a-secret-door", 4, face__4=17, where="panel")
    assert "Failure, 19 against 25" in shaft.summary(passing)
    assert "Success, 19 against 18" in shaft.fix(passing, r0__target=18)


def test_a_fix_finds_its_room_in_the_dungeon_that_was_current(crypt):
    first = crypt.command("pip find 15")
    crypt.add_dungeon("12. Bare\n40. Pit\n- Hole: find traps 3")
    second = crypt.command("pip find 15")
    crypt.referee.do("change-dungeon", crypt.campaign.dungeons.earliest("pk"), action="play")
    assert "Found by Pip: Hole" in crypt.fix(second, room="40")
    assert "(room 2)" in crypt.fix(first, room="2")
    assert "(room 2)" in crypt.fix(first, task=crypt.task("secret-doors").uuid)


@pytest.mark.parametrize("voids_first", [True, False])
def test_a_void_and_a_fix_of_searches_come_to_the_same_in_either_order(crypt, voids_first):
    _, found, again = (crypt.command(f"pip find {face}") for face in (2, 20, 20))
    repairs = [
        lambda: crypt.repair(found, "void"),
        lambda: crypt.fix(again, r0__who=crypt.character("Oda").uuid),
    ]
    for repair in repairs if voids_first else repairs[::-1]:
        repair()
    assert "Nothing more" in crypt.summary(again)
    assert crypt.standing("Falling block") == "found by Oda"
    assert "missed" not in str(digest(crypt.state, crypt.referee.campaign_side, again.session))


def test_a_feature_at_hand_comes_before_a_stock_task_or_number(table):
    table.add_dungeon(
        "1. A\n- Eel idol: WIS 15+ else 14+\n- Gate: str 19\n- Iron chest: climb\n2. B"
    )
    assert "Strange Idol" in table.says("best idol")
    table.command("room 1")
    assert table.says("best idol").startswith("Oda, Eel idol: Automatic")
    assert "(Iron chest)" in table.says("best chest")
    assert "Gate: Failure, 18 against 19" in table.says("grub str 15")
    assert "against 15" in table.summary(table.roll("check", 6))
    table.command("room 2")
    assert "Gate is in room 1, and the party is in room 2." in preview(table, "grub gate")


def test_what_a_search_offers_and_says_is_about_its_room(table):
    table.add_dungeon("1. A\n- Pit: find traps 10\n- Step: fnid traps 13\n- Door: listen, climb")
    table.command("room 1")
    assert table.panel("finding-traps-and-pits").select_one("#panel .is-usual").text == "keyed"
    first = table.command("pip find 9 @e")
    shown = words(entry_on_the_screen(table, first))
    assert ("Players read Failure" in shown, "was not understood" in shown) == (True, True)
    assert offered(table, first) == {}
    assert "Nothing more. Found again: Pit." in table.says("oda pit 20")
    table.command("oda listen 20")
    assert (table.standing("Pit"), table.standing("Door")) == (
        "found by Pip",
        "Listen: done by Oda",
    )
    told = first.public.body
    table.fix(first, room="")
    assert first.public.body == told
