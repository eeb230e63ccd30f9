"""Two characters, and the ways of writing and reading them that the importer's tests share."""

import io
from pathlib import Path

import openpyxl

from characters.classes import STARTING_CLASSES
from characters.importing.cells import understand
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
