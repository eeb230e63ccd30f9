import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.importing.drafts import COLUMNS
from tablescreen.site.new_campaign import start_campaign
from tests.characters.test_import_readers import PARTIES
from tests.support.table import Table, fields_of, soup, words


def empty_campaign(table):
    return Table(table.referee.user, start_campaign(table.referee.user, "Fen", "sw").campaign)


def upload(table, data):
    return table.referee.form("import-party")(file=SimpleUploadedFile("party", data))


def paste(table, text):
    return table.referee.form("import-party")(text=text)


def confirm(table, preview, **changes):
    return table.referee.form_in(preview)(**{"import": "", **changes})


def sheets(table):
    return list(table.campaign.characters.values(*COLUMNS))


def test_the_sample_party_is_the_sample_file(table):
    other = empty_campaign(table)
    preview = upload(other, (PARTIES / "barrow.csv").read_bytes())
    assert sheets(other) == []
    assert confirm(other, preview).status_code == 302
    assert sheets(other) == sheets(table)


def test_the_exported_party_imports_again_and_formulas_stay_text(table):
    table.referee.submit("add-character", name="=cmd|'/c calc'!A1", backgrounds="+1 sword, 'tis")
    table.command("pip hp -2", "oda hp -20", "grub dead")
    exported = table.player.get("export-party").content
    assert b"\n'=cmd" in exported
    other = empty_campaign(table)
    confirm(other, upload(other, exported))
    assert sheets(other) == sheets(table)


def test_a_fault_is_shown_by_row_and_column_and_saves_nothing_until_mended(table):
    preview = paste(table, "Name\tClass\tStr\tAC\nWat\tBard\t16 (+2)\t4\nHob\tThief\tlots\t5")
    for text in (
        "Row 3 · STR: “lots” is not a score",
        "Bard joins",
        "“16 (+2)” is read as 16",
        "The column “AC”",
    ):
        assert text in words(preview)
    again = confirm(table, preview, **{"0-level": "2"})
    assert "Nothing is imported yet" in words(again)
    assert (len(sheets(table)), table.campaign.classes.filter(name="Bard").count()) == (7, 0)
    confirm(table, again, **{"1-strength": "9"})
    assert (table.character("Wat").calling, table.character("Hob").strength) == ("Bard 2", 9)
    assert table.campaign.classes.filter(name="Bard").exists()


def test_importing_again_updates_by_name(table):
    preview = paste(table, "name,level,str\npip,5,\nOda,9,9\nGrub,1,1")
    confirm(table, preview, **{"1-action": "skip", "2-action": "another"})
    assert [(c.level, c.strength) for c in table.state.characters if c.seat in (2, 3, 6, 8)] == [
        *((5, 8), (3, 12), (0, 18), (1, 1))
    ]


def test_a_name_is_never_doubled_in_silence(table):
    assert "That name is taken" in words(confirm(table, paste(table, "name,str\nWat,3\nWAT,4")))
    assert "That name is taken" in words(
        confirm(table, paste(table, "name,str\nWat,3"), **{"0-name": "Pip"})
    )


def test_unlabelled_scores_are_asked_about(table):
    preview = paste(table, "Wat, Fighter 3: 16 8 9 10 14 11")
    assert "Choose their order" in words(confirm(table, preview))
    confirm(table, preview, order="STR INT WIS DEX CON CHA")
    assert list(table.character("Wat").scores.values()) == [16, 10, 14, 8, 9, 11]


def test_a_refusal_keeps_the_pasted_text(table):
    assert "Dear diary</textarea>" in paste(table, "Dear diary").text
    assert "limit of 2 MB" in words(upload(table, b"x" * (2 * 2**20 + 1)))


def test_one_number_for_hit_points_never_lowers_the_maximum(table):
    confirm(table, paste(table, "Name,HP\nPip,3\nOda,18\nWat,4"))
    assert [table.character(name).health for name in ("Pip", "Oda", "Wat")] == [
        "3/11",
        "18/18",
        "4/4",
    ]


def test_a_refused_preview_keeps_all_that_was_typed(table):
    preview = paste(table, "Name,Str,AC\nWat,9,4\nHob,9,4")
    typed = {"0-name": "Walter", "0-strength": "lots", "1-action": "skip", "1-level": "3"}
    again = confirm(table, preview, **typed)
    sent_next = fields_of(soup(again).select_one("main form"))
    assert {name: sent_next[name][0] for name in typed} == typed
    assert [cell["name"] for cell in soup(again).select("[aria-invalid]")] == ["0-strength"]
    assert "The column “AC”" in words(again)


@pytest.mark.parametrize(
    ("fault", "refusal"),
    [
        ({"0-action": "double"}, "double is not one of the available choices"),
        ({"form-TOTAL_FORMS": ""}, "That preview is out of date."),
        ({"form-TOTAL_FORMS": 10**9}, "more than the limit of 500 characters"),
        ({"form-TOTAL_FORMS": 2}, "Action: This field is required."),
    ],
)
def test_a_preview_that_the_page_could_not_have_sent_imports_nothing(table, fault, refusal):
    assert refusal in words(confirm(table, paste(table, "Name,Str\nPip,9"), **fault))
    assert len(sheets(table)) == 7
