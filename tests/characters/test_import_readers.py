"""What the importer understands of files and text, before anything is saved."""

import io
import json
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.lib.errors import Refused
from characters.classes import STARTING_CLASSES
from characters.importing.cells import understand
from characters.importing.drafts import Draft
from characters.importing.reader import read_file
from characters.models import SCORE_FIELDS
from characters.traits import trait_key

PARTIES = Path(__file__).parents[1] / "data" / "parties"
CLASSES = {trait_key(name): name for name in STARTING_CLASSES["sw"]}


def sheet(name, ancestry, classes, level, scores, hit_points, maximum):
    return {
        "name": name,
        "ancestry": ancestry,
        "classes": classes,
        "level": level,
        **dict(zip(SCORE_FIELDS.values(), scores, strict=True)),
        "hit_points": hit_points,
        "max_hit_points": maximum,
    }


ZOE = sheet("Zoë the Bold", "Dwarf", ["Fighter"], 3, (16, 10, 14, 8, 9, 11), 14, 20)
ASH = sheet("Señor Ash", "Elf", ["Fighter", "Magic-User"], 2, (11, 16, 9, 12, 13, 10), 9, 9)
ROWS = [
    ["Name", "Race", "Class", "Level", "STR", "DEX", "CON", "INT", "WIS", "CHA", "HP"],
    ["Zoë the Bold", "Dwarf", "Fighter", 3, 16, 10, 14, 8, 9, 11, "14/20"],
    ["Señor Ash", "Elf", "Fighter/Magic-User", 2, 11, 16, 9, 12, 13, 10, "9/9"],
]


def party(data):
    drafts = read_file(data.encode() if isinstance(data, str) else data).drafts
    understood = [understand(draft, CLASSES) for draft in drafts]
    assert [each.problems for each in understood] == [{}] * len(drafts)
    return [each.values for each in understood]


def delimited(rows, separator=",", ending="\n"):
    return ending.join(separator.join(map(str, row)) for row in rows)


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(list(row))
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("excel-semicolons.csv", [ZOE, ASH]),
        ("stat-lines.txt", [ZOE, ASH]),
        ("foundry-ose.json", [{**ZOE, "classes": ["Dwarf"]}]),
        ("foundry-sw.json", [ASH]),
    ],
)
def test_the_sample_files(name, expected):
    assert party((PARTIES / name).read_bytes()) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("separator", "ending"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_any_usual_separator_and_encoding(encoding, separator, ending):
    assert party(delimited(ROWS, separator, ending).encode(encoding)) == [ZOE, ASH]


def test_another_encoding_is_refused_and_not_guessed():
    with pytest.raises(Refused, match="not a text file in UTF-8"):
        read_file("Name,Class\nJürgen,Thief".encode("cp850"))


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["Our party, spring"],
            [],
            ROWS[0],
            [],
            ROWS[1],
            [""] * 11,
            ROWS[0],
            ROWS[2],
            ["Total", 2],
        ],
        [*(row[::-1] for row in ROWS), [23, *[""] * 9, "Total"]],
        [[f" {cell.lower()} " for cell in ROWS[0]], *ROWS[1:]],
        [
            ["", *row, extra, mod]
            for row, extra, mod in zip(ROWS, ["CL", 9, 9], ["STR mod", 2, 0], strict=True)
        ],
        [[player, *row] for player, row in zip(["Player", "Ada", "Bo"], ROWS, strict=True)],
        list(zip(*ROWS, strict=True)),
    ],
    ids=["clutter", "order", "case", "extra", "player", "a column each"],
)
def test_a_table_as_people_keep_it(rows):
    assert party(delimited(rows, ";")) == party(workbook(Party=rows)) == [ZOE, ASH]


def rewritten(book, old, new):
    """As another program would have saved it."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as parts, zipfile.ZipFile(file, "w") as copy:
        assert any(old in parts.read(name) for name in parts.namelist())
        for name in parts.namelist():
            copy.writestr(name, parts.read(name).replace(old, new))
    return file.getvalue()


def test_a_formula_counts_by_its_saved_result_and_one_with_none_is_a_problem():
    unsaved = workbook(Party=[["Name", "STR"], ["Wat", "=8+5"]])
    (draft,) = read_file(unsaved).drafts
    assert "formula has no result" in understand(draft, CLASSES).problems["strength"]
    assert party(rewritten(unsaved, b"<v />", b"<v>13</v>")) == [{"name": "Wat", "strength": 13}]
    empty_text = rewritten(unsaved, b'<c r="B2">', b'<c r="B2" t="str">')
    assert party(empty_text) == [{"name": "Wat"}]


@pytest.mark.parametrize("source", [workbook, lambda Party: delimited(Party, ",").encode()])
def test_a_spreadsheets_error_is_no_name_or_class(source):
    (draft,) = read_file(source(Party=[["Name", "Class"], ["#REF!", "#VALUE!"]])).drafts
    understood = understand(draft, CLASSES)
    assert (set(understood.problems), understood.notes) == ({"name", "classes"}, [])


def test_a_workbook_that_libreoffice_saved():
    """It has formulas of numbers, of text and of nothing, a merged title and a row of sums."""
    book = (PARTIES.parent / "sheets" / "libreoffice.xlsx").read_bytes()
    assert b"LibreOffice" in zipfile.ZipFile(io.BytesIO(book)).read("docProps/app.xml")
    assert party(book) == [ZOE, ASH]
    assert read_file(book).ignored == ["Row 1: Our party", "Row 5: Total 5", "The sheet “Loot”"]


def test_a_hidden_sheet_is_passed_over():
    book = workbook(Old=[["Name", "STR"], ["Wat", 9]], Party=ROWS)
    book = rewritten(book, b'sheetId="2" state="visible"', b'sheetId="2" state="hidden"')
    assert party(book) == [ZOE, ASH]
    assert read_file(book).ignored == ["The sheet “Old”"]


def test_excels_line_break_and_a_size_declared_too_small():
    book = workbook(Party=[["Name", "STR"], ["Wat_x000D_\nTyler", 9]])
    book = rewritten(book, b'<dimension ref="A1:B2"', b'<dimension ref="A1:A1"')
    assert party(book) == [{"name": "Wat Tyler", "strength": 9}]


def test_what_is_left_out_is_listed():
    rows = [["Our party"], [*ROWS[0], "AC", "Str"], [*ROWS[1], 4, 2, "stray"]]
    findings = read_file(workbook(Party=rows, Loot=[["gold"]]))
    assert findings.ignored == [
        "The columns “AC” and “Str”",
        "Row 1: Our party",
        "The sheet “Loot”",
    ]
    assert findings.drafts[0].notes == ["Under no heading, and ignored: stray."]


@pytest.mark.parametrize(
    "text",
    [
        "Zoë the Bold (Dwarf Ftr3): HD 3; hp 14/20; AC 4; CL/XP 5/240; S 16, I 8, W 9, D 10, C 14, Ch 11",
        "Zoë the Bold, 3rd-level dwarf fighter: SV D12 W13 P14 B15 S16, STR 16 INT 8 WIS 9 DEX 10 CON 14 CHA 11, hp 14 of 20",
        "Our heroes\n\n## Zoë the Bold\nLevel 3 Dwarf Fighter\n**Str** 16 (+2) **Dex** 10 **Con** 14\n**Int** 8 **Wis** 9 **Cha** 11\nHP: 14/20\nGear: axe",
        "Zoë the Bold - lawful female Dwarf F3\nSTR DEX CON INT WIS CHA\n16 10 14 8 9 11\nHit Points 14/20",
        "Name: Zoë the Bold, Race: Dwarf, Class: Fighter, Level: 3, Strength: 16, Dexterity: 10, Constitution: 14, Intelligence: 8, Wisdom: 9, Charisma: 11, HP: 14/20",
        "Zoë the Bold Dwarf Fighter 3 Str16 Int8 Wis9 Dex10 Con14 Cha11 hp14/20",
    ],
)
def test_stat_lines(text):
    assert party(text) == [ZOE]
    assert party(f"{text}\n\n{text}") == [ZOE, ZOE]


def test_a_generators_character_has_no_name_and_bare_scores_have_no_order():
    (nameless,) = read_file(b"Thief\nSTR 9 INT 8 WIS 7 DEX 16 CON 5 CHA 4").drafts
    assert understand(nameless, CLASSES).problems == {"name": "A name is needed."}
    (bare,) = read_file(b"Wat, Fighter 3: 16, 8, 9, 10, 14, 11").drafts
    assert (bare.cells, bare.unlabelled) == (
        {"name": "Wat", "classes": "Fighter", "level": "3"},
        "16 8 9 10 14 11",
    )


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ({"strength": "18/76"}, {"strength": 18}),
        (
            {"strength": "16,0", "wisdom": "8 (−1)", "charisma": "n/a"},
            {"strength": 16, "wisdom": 8},
        ),
        ({"classes": "Ftr3/Wiz2"}, {"classes": ["Fighter", "Wizard"], "level": 3}),
        ({"classes": "Fighter 6|Cleric 4"}, {"classes": ["Fighter", "Cleric"], "level": 6}),
        ({"classes": "Rat Catcher", "level": "Level 0"}, {"classes": ["Rat Catcher"], "level": 0}),
        ({"hit_points": "-2", "max_hit_points": "8"}, {"hit_points": -2, "max_hit_points": 8}),
    ],
)
def test_cells_that_are_understood(cells, values):
    understood = understand(Draft("", {"name": "Wat", **cells}), CLASSES)
    assert (understood.values, understood.problems) == ({"name": "Wat", **values}, {})


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"strength": "+2"}, "not a score"),
        ({"strength": "14/20"}, "not a score"),
        ({"strength": "12.5"}, "not a score"),
        ({"strength": "31"}, "from 1 to 30"),
        ({"classes": "Fighter 6", "level": "3"}, "Which is it: 3 or 6?"),
        ({"hit_points": str(date(2026, 9, 9))}, "turned it into a date"),
        ({"name": "W" * 101}, "at most 100"),
    ],
)
def test_cells_that_are_not_guessed_at(cells, cause):
    (problem,) = understand(Draft("", {"name": "Wat", **cells}), CLASSES).problems.values()
    assert cause in problem


def test_a_note_says_only_what_was_not_taken_as_written():
    cells = {"name": "Wat", "classes": "Fighter 6", "hit_points": "9 of 9"}
    notes = [understand(Draft("", cells | level), CLASSES).notes for level in ({}, {"level": "3"})]
    assert notes == [
        ["Class “Fighter 6” is read as Fighter, level 6."],
        ["Class “Fighter 6” is read as Fighter."],
    ]


def test_an_old_blank_foundry_actor():
    actor = json.loads((PARTIES / "foundry-ose.json").read_text())
    actor["data"] = actor.pop("system")
    actor["data"]["scores"] = {name: {"value": 0, "bonus": 2} for name in actor["data"]["scores"]}
    (values,) = party(json.dumps([actor, {**actor, "type": "monster"}]))
    assert (values["level"], set(values) & set(SCORE_FIELDS.values())) == (3, set())


ALIASES = b"party: [x]\na0: &a0 [x]\n" + b"".join(
    b"a%d: &a%d [%s]\n" % (n + 1, n + 1, b"*a%d, " % n * 30) for n in range(9)
)


def bomb():
    file = io.BytesIO(workbook(Party=ROWS))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr("xl/more.xml", b" " * 3 * 2**20)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (bomb(), "unpacks past the limit of 2 MB"),
        (workbook(Party=ROWS)[:900], "not an .xlsx"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls"),
        (b"name,str\n" + b"Wat,9\n" * 501, "limit of 500 characters"),
        (b'name,class,str\n"Wat,Thief,9\nHob,Cleric,12\n', "Row 2 has a quotation mark"),
        (b"Dear diary", "No character was found"),
        (b'{"name": "Sword", "type": "weapon"}', "No character was found"),
        (b"Bob, Thief 1\n" + b"x\n" * 20_000, "limit of 20,000 lines"),
        (b"Bob, Thief 1\n" + (b"x " * 400 + b"\n") * 500, "limit of 200,000 words"),
        (b"party: " + b"[" * 50, "20 deep"),
        (b"party: &party [*party]\nmore: [1]", "No character was found"),
        (ALIASES, "repeats too many values"),
    ],
    ids=range(12),
)
def test_refusals(data, cause):
    with pytest.raises(Refused, match=cause):
        read_file(data)


FILES = sorted([*PARTIES.iterdir(), *(PARTIES.parent / "sheets").glob("[01]*")])
SAMPLES = [workbook(Party=ROWS), *(file.read_bytes() for file in FILES)]


@st.composite
def damaged(draw):
    sample = draw(st.sampled_from(SAMPLES))
    start = draw(st.integers(0, len(sample)))
    return sample[:start] + draw(st.binary(max_size=8)) + sample[start + draw(st.integers(0, 30)) :]


@settings(max_examples=250)
@given(st.binary() | st.text().map(str.encode) | damaged())
def test_any_bytes_give_a_preview_or_our_own_refusal(data):
    try:
        outcome = [understand(draft, CLASSES).shown for draft in read_file(data).drafts]
    except Refused as refusal:
        outcome = str(refusal)
    assert outcome


def test_a_plain_list():
    assert party("Ann, thief 2\nBill fighter 1\nCleo") == [
        {"name": "Ann", "classes": ["Thief"], "level": 2},
        {"name": "Bill", "classes": ["Fighter"], "level": 1},
        {"name": "Cleo"},
    ]


def test_a_table_copied_from_a_chat():
    assert party(f"```csv\n{delimited(ROWS)}\n```\n") == [ZOE, ASH]


SCORES = "Str 16, Int 8, Wis 9, Dex 10, Con 14, Cha 11"


@pytest.mark.parametrize(
    ("text", "field", "expected"),
    [
        (
            f"Bob, Fighter 3: {SCORES}\nAnn, Thief 2: hp 6\nCy, Cleric 1: {SCORES}",
            "strength",
            [16, None, 16],
        ),
        (f"Bob: {SCORES}\nAnn: hp 6", "hit_points", [None, 6]),
        (f"Bob\n{SCORES}\n\nAnn\nhp 6\n{SCORES}", "hit_points", [None, 6]),
        (f"Bob\nAbilities: {SCORES}\nArmor Class 5, hp 6", "hit_points", [6]),
        ("Name: Bob\nStr: 9\n\nClass: Cleric\nName: Ann\nStr: 12", "classes", [None, ["Cleric"]]),
        (f"Bob, Fighter 3\n{SCORES}\nEquipment: sword, war dog (hp 5)", "hit_points", [None]),
        (f"Bob, Fighter 3\nXP for next level: 8000\n{SCORES}", "level", [3]),
        (f"Bob, Fighter 3, 14 hp 5 AC, {SCORES}", "hit_points", [14]),
        ("Bob, Fighter 3\n16 STR 10 DEX 14 CON 8 INT 9 WIS 11 CHA", "dexterity", [10]),
        (f"Bob, 3rd/4th level Fighter/Thief: {SCORES}", "level", [4]),
        (f"1. Bob, Half Elf Ranger 3, {SCORES}", "ancestry", ["Half-elf"]),
        (f"1. Bob, level 3, son of Grim, Fighter: {SCORES}", "classes", [["Fighter"]]),
        (f"Bob, Dwarf 3: {SCORES}", "classes", [["Dwarf"]]),
        ("Name,Class,Level,HP,D,W,P,B,S\nBob,Fighter,1,8,12,13,14,15,16", "strength", [None]),
        ("Name,HP,Current HP\nBob,20,14", "max_hit_points", [20]),
        ("Name,Class\nSum,Thief\n#1 Fan,\nTotal,", "name", ["Sum", "#1 Fan"]),
        ("| Name | STR |\n|---|--:|\n| Bob | 9 |", "strength", [9]),
    ],
)
def test_nobody_gets_numbers_that_are_not_theirs(text, field, expected):
    assert [values.get(field) for values in party(text)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[b]Wat[/b] (MU 3) hp 7", ("Wat", ["Magic-User"], 3)),
        ("Gorm the Bold F2: AC 4; hp 12", ("Gorm the Bold", ["Fighter"], 2)),
        ("Tom, Fighter, XP 0 Level 2, Str 12", ("Tom", ["Fighter"], 2)),
        ("Red Fighter, Thief 2: hp 3", ("Red Fighter", ["Thief"], 2)),
        ("Hob - 0-level Porter, hp 3", ("Hob", ["Porter"], 0)),
        (",Wat\nClass,Thief\nLevel,3\nSTR,9\nDEX,13", ("Wat", ["Thief"], 3)),
        (",Class,Level\nWat,Thief,3", ("Wat", ["Thief"], 3)),
    ],
)
def test_where_the_name_ends_and_the_class_begins(text, expected):
    (found,) = party(text)
    assert read_file(text.encode()).drafts[0].notes == []
    assert (found["name"], found["classes"], found["level"]) == expected


def test_saves_and_a_war_dog_lend_no_numbers():
    (ann,) = party(
        "Ann, Fighter 2, Saves D12 W13 P14 B15 S16, S12 I9 W8 D14 C10 Ch7, dog (11 hp), hp 6"
    )
    assert [ann[name] for name in ("strength", "dexterity", "wisdom", "hit_points")] == [
        12,
        14,
        8,
        6,
    ]
