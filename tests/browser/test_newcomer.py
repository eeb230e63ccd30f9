"""From the first start to the recap, over plain http on a name that is not localhost."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.conftest import LAN_NAME
from tests.browser.screens import Referee
from tests.support.server import Server

PARTY = Path(__file__).parents[1] / "data" / "parties" / "barrow.csv"


def test_a_newcomer_plays(tmp_path, database_url, new_page, new_phone):
    with Server(tmp_path / "data", DATABASE_URL=database_url) as server:
        referee = Referee(new_page(reduced_motion="no-preference"))
        referee.page.goto(server.referee_link.replace("127.0.0.1", LAN_NAME))
        referee.field("Your name").fill("Rhea")
        referee.field("Password").fill("a long rope")
        referee.field("Password again").fill("a long rope")
        referee.button("Create account").click()
        referee.field("Campaign name").fill("The Sunken Fen")
        referee.button("Start the campaign").click()

        referee.go("Import a party")
        referee.field("File").set_input_files(PARTY)
        referee.button("Preview").click()
        referee.button("Import").click()
        expect(referee.page.get_by_text("7 characters imported.")).to_be_visible()
        referee.go("Party")
        referee.go("Add a character")
        for label, text in (("Name", "Nib"), ("Class", "Thief"), ("Level", "2"), ("DEX", "13")):
            referee.field(label).fill(text)
        referee.button("Save").click()

        referee.go("Invite")
        expect(referee.page.locator("svg.qr")).to_be_visible()
        phone = new_phone().join(referee.field("Link").input_value(), "Ada", "Nib")
        assert phone.page.evaluate("isSecureContext") is False
        referee.go("Table")
        expect(referee.page.locator("#live")).to_have_text("Live, 1 phone")

        referee.choose("Climbing")
        expect(referee.row("Nib")).to_contain_text("+4 Thief 10 55%")
        referee.roll("Nib")
        phone.shows("Nib, Climbing", "+1 level +4 Thief", "against 15")
        referee.choose("Locked Chest")
        referee.press("Log for Nib")
        phone.shows("Nib, Locked Chest", "Automatic")
        # No open roll has this Difficulty, whatever the server's die showed for the climb.
        referee.command("nib listen 19 vs 23")
        referee.shows("Success 24 against 23")
        phone.shows("Nib listens.")

        history = phone.lines()
        server.stop()
        expect(phone.page.locator("#live")).to_have_text("Not live")
        server.start()
        phone.is_live()
        referee.command("d6 4")
        phone.shows("Rhea rolls 1d6")
        phone.page.reload()
        assert phone.lines()[1:] == history

        referee.go("Rules")
        referee.go("Edit: Climbing")
        referee.field("Difficulty").fill("12")
        referee.button("Save").click()
        phone.shows("Rhea changed Climbing.", "Difficulty: 15 → 12")
        referee.go("Table")
        referee.command("nib climb 7")
        referee.command("end session")
        phone.go("History")
        phone.go("Recap of session 1")
        recap = phone.page.get_by_role("main")
        expect(recap).to_contain_text("Nib, Climbing: Success, 12 against 12.")
        expect(recap).not_to_contain_text("against 23")
        phone.button("Copy as Markdown").click()
        expect(phone.page.get_by_text("Copied.")).to_be_visible()
