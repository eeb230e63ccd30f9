import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from campaigns.errors import Refused
from rules.pack_format import read_pack, shipped_pack
from tablescreen.site.founding import found_campaign
from tests.support.table import Table, words


def upload(table, data):
    return table.referee.form("packs")(file=SimpleUploadedFile("rules.json", data))


def accept(table, preview, **changes):
    response = table.referee.form_in(preview)(**{"import": "", **changes})
    assert response.status_code == 302, words(response)


def exported(table):
    return table.referee.get("export-pack").content


@pytest.fixture
def housed(table):
    accept(table, table.referee.post("packs", source="dungeon-chances"))
    table.edit_task("climbing", name="Scaling", difficulty=12, text="Zoë’s way\nup")
    table.referee.submit(
        "add-task",
        name="Pick Locks",
        kind="percentile",
        percent_by_trait="Thief: 15, 20",
        leads_to="climbing",
    )
    table.referee.do("change-task", table.task("tracking"), action="retire")
    table.referee.submit("edit-campaign-rules", check_bonus=3, **{"favoured-thief": "DEX"})
    table.referee.submit("add-class", name="Bard", features="Lore")
    table.prepare(name="Poison needle")
    return table


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_pack_survives_export_and_import_unchanged(housed, encoding):
    other = Table()
    preview = upload(other, exported(housed).decode().encode(encoding))
    assert "Changes Scaling" in words(preview)
    assert "Adds Pick Locks" in words(preview)
    assert other.referee.reads() == []
    accept(other, preview)
    assert exported(other) == exported(housed)
    assert b"needle" not in exported(housed)
    assert "already has everything" in words(upload(other, exported(housed)))


def test_copying_from_another_of_my_campaigns_in_part(housed):
    user = housed.referee.user
    other = Table(user, found_campaign(user, "Fen", "sw").campaign)
    accept(other, other.referee.post("packs", source=housed.id), step=["task:climbing"])
    assert (other.task("climbing").rule.name, other.scene.rules.check_bonus) == ("Scaling", 4)
    assert "Choose a file" in words(Table().referee.post("packs", source=housed.id))


def broken(**changes):
    pack = shipped_pack("stock").stored()
    pack["tasks"]["climbing"]["procedure"] |= changes
    return json.dumps(pack)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n "format": }', "line 2, column 12"),
        ("[1]", "not a rule pack"),
        ('{"format": "tablescreen-rule-pack", "version": 3}', "Upgrade Tablescreen"),
        ('{"name": 1, "name": 2}', '"name" stands twice'),
        ("[" * 100_000, "nested too deep"),
        (
            broken(difficulty="hard"),
            "At tasks → climbing → procedure → check → difficulty: this must be a whole number",
        ),
        (broken(dificulty=3), "dificulty: there is no such field"),
    ],
    ids=range(7),
)
def test_a_bad_pack_gets_the_place_and_the_cause(table, text, cause):
    before = exported(table)
    assert cause in words(upload(table, text.encode()))
    assert exported(table) == before


def test_a_clash_of_names_changes_nothing(table):
    tasks = shipped_pack("stock").stored()["tasks"]
    pack = {
        **shipped_pack("stock").stored(),
        "tasks": {"new": {**tasks["climbing"], "name": "New"}, "climbing": tasks["tracking"]},
    }
    before = exported(table)
    page = table.referee.form_in(upload(table, json.dumps(pack).encode()))(**{"import": ""})
    assert "already a task called Tracking" in words(page)
    assert exported(table) == before


JSON = st.recursive(
    st.none() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=5,
)


@given(st.sampled_from(["name", "procedure", "fine_print", "phrase", "audience"]), JSON)
def test_any_value_in_a_pack_is_read_or_refused(field, value):
    pack = shipped_pack("stock").stored()
    pack["tasks"]["climbing"][field] = value
    try:
        outcome = read_pack(json.dumps(pack)).format
    except Refused as refusal:
        outcome = str(refusal)
    assert outcome == "tablescreen-rule-pack" or outcome.startswith("At tasks → climbing")
