"""What a page fetches when news tells it to refresh."""

from tests.support.table import soup


def test_a_phone_gets_every_part_of_its_table_and_nothing_else(table):
    player = table.player
    table.command("pip hp -1", "ask pip climb")
    page = soup(player.client.get(player.url("table")))
    parts = soup(player.client.get(player.url("table"), headers={"HX-Request": "true"}))
    assert parts.find_all(recursive=False) == page.select("[data-part]")
