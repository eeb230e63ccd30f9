"""Forty characters and 130 tasks, where pages are turned."""

from playwright.sync_api import expect

from tests.browser.test_pages import faults_of, pages_of


def test_turning_pages_keeps_what_is_typed(demo, referee):
    pages_of(demo, "crowded")
    page = referee.page
    page.reload()
    referee.is_live()
    roll = referee.command("all climb")
    form = referee.open_fix(roll)
    referee.field("Modifiers", form).first.fill("+30 rope")
    referee.field("Results", form).select_option(index=2)
    expect(form.get_by_role("group")).to_have_count(9)
    referee.field("Modifiers", form).last.fill("-30 mud")
    referee.press("Save", form)
    referee.shows("+30 rope", "-30 mud", entry=roll)

    referee.go("Rules")
    referee.go("Modifiers, bonuses and classes")
    referee.go("Edit")
    referee.field("Modifier table").fill("3-18: +3")
    characters = page.get_by_role("navigation", name="Pages of characters")
    referee.button("3", characters).click()
    expect(characters).to_contain_text("Characters 33–40 of 40")
    expect(page.get_by_role("region", name="The odds")).to_contain_text("→ +3")

    referee.go("Rules")
    referee.go("Who is best at what")
    characters.get_by_role("link", name="2").click()
    expect(characters).to_contain_text("Characters 17–32 of 40")
    assert faults_of(page, "grid-in-pages") == []
