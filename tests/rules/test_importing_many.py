"""An import takes a few statements for each table, however much it brings."""

from functools import partial

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.growth import add_characters, add_tasks, statements
from tests.support.table import Table, content


def statements_to_import(table, name, data):
    file = SimpleUploadedFile("file.txt", data)
    preview = table.referee.client.post(table.referee.url(name), {"file": file})
    return statements(partial(table.referee.form_in(preview), **{"import": ""}))


def test_a_pack(db):
    counts = []
    for added in (2, 30):
        source, table = Table(), Table()
        add_tasks(source, added)
        pack = content(source.referee.get("export-pack"))
        changed = pack.replace(b'"difficulty": 15', b'"difficulty": 14')
        counts += [statements_to_import(table, "packs", each) for each in (pack, changed)]
        assert table.campaign.revisions.filter(verb="added").count() == added
        assert table.task("climbing").rule.procedure.difficulty == 14
    assert counts[:2] == counts[2:]


def test_a_party(db):
    counts = []
    for added in (2, 12):
        source, table = Table(), Table()
        add_characters(source, added)
        party = content(source.referee.get("export-party"))
        source.campaign.characters.update(level=9, strength=3)
        changed = content(source.referee.get("export-party"))
        counts += [statements_to_import(table, "import-party", each) for each in (party, changed)]
        assert [c.level for c in table.state.characters] == [9] * (7 + added)
    assert counts[:2] == counts[2:]
