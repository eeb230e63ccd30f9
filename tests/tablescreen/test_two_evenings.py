"""Two evenings that differ only in hidden facts give a player the same bytes."""

import re

import pytest
from django.db import transaction

from campaigns import log
from tablescreen.live.frames import frame_after
from tablescreen.table.records import RollRecord
from tests.support.factories import RefereeFactory
from tests.support.table import Person, Table, content
from tests.support.urls import addresses, routes
from tests.tablescreen.evenings import Evening

ID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}")
TOKENS_AND_TIMES = re.compile(
    r'(?<=data-csrf=")\w+|(?<=name="csrfmiddlewaretoken" value=")\w+|(?<=name="key" value=")[\w-]+'
    r"|<time .*?</time>|\d{4}-\d\d-\d\dT[\d:+]+|/(join|link)/[\w-]+"
)
SEARCHES = [
    *({"q": word} for word in ("secret", "merchant", "needle", "failure", "corrected", "idol")),
    *({"outcome": outcome} for outcome in ("success", "failure", "automatic")),
    {"audience": "nothing"},
    {"flagged": "on"},
    {"session": "between"},
]


class Witness:
    """Everything that reaches one player. An id stands as the order of its first appearance."""

    def __init__(self, table):
        self.table, self.cursor = table, table.player.cursor
        self.seen, self.ids = [], {}

    def note(self, what, text):
        def plain(text):
            text = TOKENS_AND_TIMES.sub("", text)
            return ID.sub(lambda id: self.ids.setdefault(id[0], f"#{len(self.ids)}"), text)

        self.seen.append((plain(what), plain(text)))

    def hear(self, step, rings):
        if self.table.players_door in rings:
            frame = frame_after(self.table.players_door, self.cursor)
            self.cursor = frame.cursor
            self.note(f"the frame after {step}", frame.text)
        rings.clear()

    def fetch(self, person, url, query=None):
        response = person.client.get(url, query)
        headers = [response.get(name) for name in ("Log-Cursor", "Location", "Content-Disposition")]
        self.note(
            f"{url} {query}", f"{response.status_code} {headers}\n{content(response).decode()}"
        )

    def browse(self):
        table, door = self.table, self.table.players_door
        for name in routes():
            for url in addresses(name, table.campaign, door):
                # Refused before the id is looked at, and how many ids there are may be a secret.
                if table.player.client.head(url).status_code in (403, 405):
                    break
                self.fetch(table.player, url)
        about = [
            {"character": table.character("Pip").uuid},
            {"task": table.task("listening-at-doors").uuid},
        ]
        for query in SEARCHES + about:
            self.fetch(table.player, table.player.url("history"), query)
        for after in (0, self.cursor // 2):
            self.fetch(table.player, table.player.url("news"), {"after": after})
        self.fetch(Person(door, table.referee.user), table.player.url("table"))


def witnessed(seed, secrets, steps, monkeypatch):
    rings = []
    monkeypatch.setattr(log, "ring", lambda *doors: rings.extend(doors))
    with transaction.atomic():
        table = Table(RefereeFactory(username="Rhea"))
        witness = Witness(table)
        table.other_player.get("table")
        evening = Evening(table, seed, secrets)
        for step in evening.play(steps):
            witness.hear(step, rings)
        witness.note("the verdicts on phones", " ".join(evening.verdicts_on_phones))
        witness.browse()
        referees_log = table.referee.reads()
        transaction.set_rollback(True)
    return witness.seen, referees_log


@pytest.mark.parametrize("seed", range(4))
def test_hidden_facts_leave_no_trace(db, monkeypatch, seed):
    one, ones_log = witnessed(seed, "one", 30, monkeypatch)
    other, others_log = witnessed(seed, "other", 30, monkeypatch)
    assert ones_log != others_log
    assert len(one) > 150
    for this, that in zip(one, other, strict=True):
        assert this == that


def test_the_comparison_catches_a_leak(db, monkeypatch):
    monkeypatch.setattr(RollRecord, "phrase", property(RollRecord.summary))
    one, other = (witnessed(0, secrets, 12, monkeypatch)[0] for secrets in ("one", "other"))
    assert one != other
