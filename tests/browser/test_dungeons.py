"""A dungeon from its key to its digest, on a laptop, on the Referee's phone and at a club."""

from playwright.sync_api import expect

from tests.browser.barrow import Barrow
from tests.browser.keyboard import put_the_mouse_away
from tests.browser.screens import Referee

ROLL_BUTTONS = ".party [id^=roll-], #party-actions button:not([hidden])"


def in_the_barrow(demo, referee, new_phone):
    phones = (new_phone().join(demo.players_link, *who) for who in (("Ada", "Pip"), ("Bo", "Oda")))
    return Barrow(referee, *phones)


def test_an_evening_in_the_barrow_by_keyboard_alone(demo, referee, new_phone, monkeypatch):
    put_the_mouse_away(monkeypatch)
    in_the_barrow(demo, referee, new_phone).play()


def test_its_first_ten_steps_on_the_referees_phone(demo, new_page, new_phone):
    small = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    referee = Referee(new_page(**small))
    referee.page.goto(demo.referee_link)
    referee.is_live()
    in_the_barrow(demo, referee, new_phone).play(steps=10)


def test_a_club_night(referee):
    def all_can_roll():
        referee.settle()
        expect(referee.page.locator(".party [id^=roll-]")).to_have_count(9)
        assert referee.out_of_reach(ROLL_BUTTONS) == []

    members = (
        f"Member {n} of the Thursday club,Fighter/Thief,{n % 9 + 1},12" for n in range(8, 31)
    )
    referee.go("Party")
    referee.go("Import a party")
    referee.page.locator("textarea").fill("\n".join(("Name,Class,Level,HP", *members)))
    referee.button("Preview").click()
    referee.button("Import").click()
    referee.menu("Dungeons")
    referee.go("Add a dungeon")
    referee.field("Key").fill("\n\n".join(map(club_room, range(1, 31))))
    referee.button("Save").click()
    expect(referee.page.get_by_text("Saved: 30 rooms, 150 features")).to_be_visible()
    referee.go("Table")
    referee.is_live()

    referee.page.get_by_text("Who is here?").click()
    referee.button("Tick none").click()
    tonight = referee.page.get_by_role("form", name="Who is here?")
    expect(tonight.locator(":checked")).to_have_count(0)
    for seat in (1, 2, 4, 9, 14, 19, 24, 29, 30):
        tonight.get_by_role("checkbox").nth(seat - 1).check()
    referee.press("These are here")
    expect(referee.page.locator("#show-absent")).to_contain_text("21 away")

    referee.tab("Dungeon")
    referee.field("Find a room or a feature").fill("dart 29")
    referee.page.get_by_role("button", name="29. Hall 29").click()
    referee.choose("Search for traps", "Finding Traps and Pits")
    all_can_roll()
    referee.roll("Pip", 15)
    referee.tap("Next: Disarming Traps (Dart 29)")
    expect(referee.panel).to_contain_text("DEX against 20")
    all_can_roll()
    for feature, step in (
        ("Gas 29", "Save poison"),
        ("Gate 29", "Opening doors"),
        ("Chest 29", "DEX"),
    ):
        referee.choose_step(feature, step)
        all_can_roll()
        referee.press("Ask the phones")
        all_can_roll()
    referee.press("Roll the rest")
    referee.press("On to room 30")
    referee.command("all hp -2")
    for task in ("First Aid", "Sneaking Around", "Any obstacle"):
        referee.choose(task, task.replace("Any", "An"))
        all_can_roll()
    referee.press("Roll for each")
    all_can_roll()


def club_room(number):
    features = {
        "Dart": "find traps 18, disarm 20, save poison",
        "Gas": "save poison -2",
        "Gate": "listen, opening doors 18",
        "Panel": "secret doors 18, passing 18",
        "Chest": "DEX 13+ else 11+, +5 for Pick Locks, needs picks",
    }
    lines = (f"- {name} {number}: {steps}" for name, steps in features.items())
    return "\n".join((f"{number}. Hall {number}", "Dust lies on everything. " * 20, *lines))
