from playwright.sync_api import expect


def test_an_open_invite_page_follows_the_phones_and_the_link(demo, referee, new_phone):
    referee.go("Invite")
    referee.is_live()
    other, link, code = referee.another_tab(), referee.field("Link"), referee.page.locator(".qr")
    phone = new_phone().join(demo.players_link, "Ada")
    phones = referee.page.get_by_role("list", name="Phones of Ada")
    expect(phones).to_contain_text("Chrome")
    other.button("Lost").click()
    expect(phones).to_contain_text("No phone is signed in.")
    expect(phone.page.get_by_role("heading")).to_have_text("You find nothing")
    other.go("Done")
    old_link = link.input_value()
    other.button("Replace the link").click()
    expect(link).not_to_have_value(old_link)
    expect(link).to_have_value(other.field("Link").input_value())
    assert code.inner_html() == other.page.locator(".qr").inner_html()
