from playwright.sync_api import expect


def test_tools_and_the_fix_form_say_what_they_will_change(referee):
    wound = referee.command("pip hp -7")
    roll = referee.command("oda climb 17")
    expect(referee.page.locator("#undo-last")).to_contain_text("Undo the last: Oda, Climbing")
    referee.open_tools(wound)
    referee.shows("Void: Pip goes to 11/11.", entry=wound)

    form = referee.open_fix(roll)
    referee.field("Modifiers", form).fill("+1 herbs")
    referee.field("Task", form).select_option(label="First Aid")
    expect(referee.field("Ability", form)).to_have_value("WIS")
    referee.field("Heals", form).fill("3")
    referee.field("Minutes", form).fill("2")
    expect(form).to_contain_text("Pip goes to 7/11 and the clock goes to Day 1, 08:02.")
    referee.press("Save", form)
    referee.shows("+1 herbs", "Heals Pip 3 hp", entry=roll)

    referee.another_tab().command("pip hp 9")
    expect(wound).not_to_contain_text("Void: Pip")
