"""What users stored with any release opens, whole, in this one."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rules.pack_format import read_pack
from tests.released.reading import rules_of, stored_defaults, what_it_says
from tests.support.factories import PASSWORD, RefereeFactory
from tests.support.remote import Remote
from tests.support.server import Server
from tests.tablescreen.archive.test_archives import imported

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/expected.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def recorded(release, name="expected"):
    return json.loads((release / f"{name}.json").read_bytes())


def assert_opens_whole(release, archive):
    table, expected = imported(RefereeFactory(), archive), recorded(release)
    found = what_it_says(table.id)
    found["rows"] = {name: found["rows"][name] for name in expected["rows"]}
    assert found == expected
    assert "Climbing" in table.says("pip climb")


def test_there_is_a_release():
    assert RELEASES


def test_its_archive(db, release):
    assert_opens_whole(release, (release / "campaign.tablescreen").read_bytes())


def test_its_database(db, release, tmp_path):
    (data := tmp_path / "data").mkdir()
    with closing(sqlite3.connect(data / "tablescreen.sqlite3")) as database:
        database.executescript(gzip.decompress((release / "database.sql.gz").read_bytes()).decode())
    with Server(data) as server:
        referee = Remote(server.url)
        referee.http.get("/sign-in/")
        referee.door = ""
        referee.post("/sign-in/", username="Rhea", password=PASSWORD)
        referee.door = referee.page().select_one(".cards a")["href"]
        for page in ("", "party/", "rules/", "history/", "prep/"):
            assert referee.page(page).h1
        assert_opens_whole(release, referee.http.get(f"{referee.door}archive/").content)


def test_its_rule_pack(release):
    pack = read_pack((release / "rules.json").read_text("utf-8"))
    assert rules_of(pack.rules, pack.tasks) == recorded(release)["rules"]


def test_the_defaults_that_its_json_leaves_out(release):
    assert recorded(release, "defaults").items() <= stored_defaults().items()
