"""Every URL, for a Referee, a player, a stranger and someone who is signed out."""

import pytest
from django.db import transaction

from campaigns import reading
from tests.support.table import Person, Table
from tests.support.urls import addresses, routes

OPEN = {"sign-in", "link", "join", "health"}
SIGNED_IN = {"home", "sign-out"}
ACCOUNTS = {"new-campaign", "sample-campaign", "password", "import-archive"}
OWNER = {"invite-referee"}
MEMBERS = {
    *("table", "news", "older", "television", "me", "sheet", "answer", "roll-own", "dice"),
    *("party", "add-character", "edit-character", "claim-character", "adjust"),
    *("rules", "task", "grid", "print-rules", "campaign-rules", "export-pack", "proposal"),
    *("add-task", "edit-task", "edit-campaign-rules", "change-task", "change-campaign-rules"),
    *("preview-task", "preview-new-task", "preview-campaign-rules", "decide"),
    *("history", "sessions", "recap", "luck", "export-csv", "export-json", "export-party"),
}
REFEREES = {
    *("roll", "ask", "command", "preview", "note", "undo", "repair", "fix", "versions"),
    *("save-as-task", "advance-clock", "set-clock", "end-fight", "start-timer", "stop-timer"),
    *("hire", "remove-character", "end-session", "reopen-session", "describe-session"),
    *("prep", "add-prep", "edit-prep", "arrange-prep", "cancel-request", "cancel-requests"),
    *("add-class", "edit-class", "packs", "people", "replace-invitation", "change-member"),
    *("settings", "set-retired", "delete-campaign", "import-party", "export-archive"),
    "answer-requests",
}
LET_IN = {200, 204, 302, 422}


@pytest.fixture
def busy(table):
    """A campaign with one of everything that a URL can name."""
    return _busy(table)


def _busy(table):
    table.join("Ada", "Brannoc")
    table.player = table.join("Cy", "Pip")
    table.referee.do(
        "adjust", table.character("Brannoc"), player=table.campaign.members.last().uuid
    )
    table.set(players_roll=True, rule_editors="everyone")
    table.prepare(name="Crypt chest")
    table.player.submit("edit-task", table.task("tracking"), difficulty=9, reason="Mud", propose="")
    table.command("torch", "ask pip climb", "pip dex 7")
    return table


def statuses(person, url):
    """For each method that the view takes. Nothing that a POST does is kept."""
    found = set()
    for method in (person.client.get, person.client.post):
        cookies = person.client.cookies.copy()
        with transaction.atomic():
            found.add(method(url, headers={"HX-Request": "true"}).status_code)
            transaction.set_rollback(True)
        person.client.cookies.update(cookies)
    return found - {405}


def first(name, table, door, things_door=None):
    return addresses(name, table.campaign, door, things_door)[0]


def test_every_url_has_a_rule():
    assert set(routes()) == OPEN | SIGNED_IN | ACCOUNTS | OWNER | MEMBERS | REFEREES


@pytest.mark.parametrize("name", sorted(MEMBERS | REFEREES))
def test_campaign_urls(busy, name):
    referees = first(name, busy, busy.referee.door)
    players = first(name, busy, busy.players_door)
    assert statuses(busy.referee, referees) <= LET_IN
    for url in (referees, players):
        assert statuses(busy.stranger, url) == {404}
        assert statuses(Person(None), url) == {401}
    if name in MEMBERS:
        # What a member may read on their own side, the Referee's address only redirects to.
        assert statuses(busy.player, players) - ({403} if name == "adjust" else set()) <= LET_IN
        assert statuses(busy.player, referees) == {302, 403}
    else:
        assert statuses(busy.player, players) == statuses(busy.player, referees) == {403}
        assert statuses(busy.referee, players) == {403}


@pytest.mark.parametrize("name", sorted(OPEN | SIGNED_IN | ACCOUNTS | OWNER))
def test_urls_outside_campaigns(table, name):
    table.referee.user.is_superuser = True
    table.referee.user.save()
    url = first(name, table, None)
    cast = {
        "owner": (table.referee, True),
        "stranger": (table.stranger, name not in OWNER),
        "player": (table.player, name in OPEN | SIGNED_IN),
        "signed out": (Person(None), name in OPEN),
    }
    for who, (person, allowed) in cast.items():
        assert statuses(person, url) <= (LET_IN | {410} if allowed else {401, 403}), who


@pytest.mark.parametrize("name", sorted(n for n, params in routes().items() if "uuid" in params))
def test_no_identifier_works_in_another_campaign(busy, name):
    mine = _busy(Table(busy.referee.user))
    url = first(name, busy, mine.referee.door, things_door=busy.referee.door)
    before = busy.referee.cursor, mine.referee.cursor
    page = mine.referee.client.get(url)
    for action in ("void", "remove", "retire", "accept"):
        mine.referee.client.post(url, {"action": action})
    assert page.status_code in (404, 405)
    assert (busy.referee.cursor, mine.referee.cursor) == before


def test_no_identifier_in_a_form_works_in_another_campaign(busy):
    mine = Table(busy.referee.user)
    entry = mine.command("pip climb 3")
    foreign = {"task": busy.task("climbing").uuid, "who": busy.character("Oda").uuid}
    member = busy.campaign.members.last().uuid
    assert "gone" in mine.referee.refused("roll", task=foreign["task"], who=1)
    assert "gone" in mine.referee.refused("roll", task=busy.campaign.prep.get().uuid, who=1)
    assert mine.referee.form("fix", entry)(task=foreign["task"]).status_code == 422
    assert mine.referee.form("fix", entry)(**{"r0-who": foreign["who"]}).status_code == 422
    assert "not at this table" in mine.referee.refused(
        "adjust", mine.character("Pip"), player=member
    )
    assert mine.referee.form("add-character")(name="Spy", player=member).status_code == 200
    assert mine.referee.get("add-task", copy=foreign["task"]).status_code == 404
    cited = reading.entries(busy.players_door).first().uuid
    assert (
        mine.player.form("edit-task", mine.task("climbing"))(
            difficulty=3, reason="x", cited=cited
        ).status_code
        == 200
    )


def test_a_player_touches_only_their_own_character(table):
    oda, player = table.character("Oda"), table.player
    table.other_player.get("table")
    table.set(players_roll=True)
    table.command("ask oda climb")
    assert player.get("edit-character", oda).status_code == 403
    assert player.post("adjust", oda, hit_points="-9").status_code == 403
    assert player.post("adjust", table.character("Pip"), status="dead").status_code == 403
    assert player.post("answer", table.campaign.roll_requests.get()).status_code == 403
    assert player.post("roll-own", oda, table.task("climbing")).status_code == 403
    assert "Bo plays Oda" in player.refused("claim-character", oda)
