from tests.support.table import soup, words


def claims(person, page):
    return [button["aria-label"] for button in soup(person.get(page)).select("[id^=claim-] button")]


def test_a_claim_shows_class_and_level(table):
    button = soup(table.join("Cy").get("table")).select_one("[aria-label='Claim Faelen']")
    assert words(button.parent) == "Faelen Fighter/Magic-User 2"


def test_the_dead_cannot_be_claimed(table):
    cy = table.join("Cy")
    table.command("grub dead")
    for page in ("table", "me", "party"):
        assert "Claim Oda" in claims(cy, page)
        assert "Claim Grub" not in claims(cy, page)
    assert "Grub is dead" in cy.refused("claim-character", table.character("Grub"))


def test_a_claim_can_be_given_back(table):
    pip = table.character("Pip")
    for _ in range(2):
        table.player.do("give-back-character", pip)
    assert table.player.reads()[:2] == ["Nobody now plays Pip.", "Ada now plays Pip."]
    assert "Claim Pip" in claims(table.player, "table")
