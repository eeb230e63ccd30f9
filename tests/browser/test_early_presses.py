"""A page shows before its scripts have come, and no press is lost for that."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.remote import Remote

LAST_SCRIPT = "**/js/notices.js"


@contextmanager
def loading(screen):
    page, waiting = screen.page, []
    page.route(LAST_SCRIPT, lambda route: waiting.append(route), times=1)
    with page.expect_request(LAST_SCRIPT):
        page.reload(wait_until="commit")
    yield
    expect(page.locator("body")).to_have_css("opacity", "0.6")
    waiting[0].continue_()
    expect(page.locator("body")).to_have_css("opacity", "1")


def test_a_phones_roll_is_made_with_its_die(demo, new_phone):
    ada = new_phone().join(demo.players_link, "Ada", "Pip")
    Remote.referee(demo).command("ask pip climb")
    with loading(ada):
        ada.field("Real die").fill("17")
        ada.button("Roll").tap()
    ada.shows("Pip, Climbing", "17")


def test_the_referees_first_press_counts_once_or_the_page_says_why_not(referee):
    with loading(referee):
        referee.box.fill("pip climb 9")
        referee.box.press("Enter")
        referee.box.press("Enter")
    referee.shows("Pip, Climbing")
    expect(referee.entries.filter(has_text="Pip, Climbing")).to_have_count(1)
    with loading(referee):
        referee.page.get_by_role("radio", name="Locked Chest").click()
    expect(referee.panel.locator("h3")).to_have_text("Locked Chest")
    with loading(referee):
        referee.button("Fight over").click()
    referee.shows("fight")

    referee.page.route(LAST_SCRIPT, lambda route: route.abort())
    referee.page.reload()
    expect(referee.page.locator("#toast")).to_contain_text("Reload it.")
