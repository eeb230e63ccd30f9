"""Rows and columns, from text or from a workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest

import clevercsv
import openpyxl

from campaigns import limits
from campaigns.errors import Refused
from campaigns.spreadsheets import unguarded
from campaigns.wording import listed
from characters.importing.cells import tidied
from characters.importing.drafts import Draft, Reading
from characters.importing.vocabulary import HEADINGS, SHORTEST_SCORE_LABELS, heading_key
from characters.models import SCORE_FIELDS

Row = Sequence[str]
MOST_ROWS, MOST_COLUMNS = 5000, 600
ROWS_ABOVE_THE_HEADER = 40
SNIFFED_CHARACTERS = 8000
SUMS = {"total", "totals", "sum", "average", "averages"}


def read_delimited(text: str) -> Reading | None:
    """None if the text has no header, and so is no table."""
    # The sniffer looks for web addresses, which takes it minutes in a long run of dots.
    sample = text[:SNIFFED_CHARACTERS].replace(".", " ").replace(":", " ")
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=",;\t")
    lines = io.StringIO(text, newline=None)
    rows = csv.reader(
        lines, delimiter=(dialect and dialect.delimiter) or ",", skipinitialspace=True
    )
    try:
        reading = _read_rows(rows)
    except csv.Error as error:
        raise Refused(f"Line {rows.line_num} cannot be read: {error}.") from None
    for draft in reading.drafts if reading else ():
        # One quotation mark left open would swallow the rows below it.
        if any(
            cell.count("\n") and cell.count(rows.dialect.delimiter) > 2
            for cell in draft.cells.values()
        ):
            raise Refused(f"{draft.place} has a quotation mark that is never closed.")
    return reading


def read_workbook(data: bytes) -> Reading:
    try:
        sheets = _sheets(data)
    except Refused:
        raise
    except Exception as error:
        # openpyxl lets through whatever its zip and XML readers raise.
        raise Refused("That is not an .xlsx workbook that can be opened.") from error
    for title, rows in sheets.items():
        if reading := _read_rows(rows):
            for other in sheets:
                if other != title and any(map(any, sheets[other])):
                    reading.ignore(f"The sheet “{other}”")
            return reading
    raise Refused("No sheet has a header row, with headings such as Name, Class and STR.")


def _sheets(data: bytes) -> dict[str, list[Row]]:
    with zipfile.ZipFile(io.BytesIO(data)) as parts:
        if sum(part.file_size for part in parts.infolist()) > limits.UPLOAD_BYTES:
            raise Refused("That workbook unpacks past the limit of 2 MB. Save the party as CSV.")
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets: dict[str, list[Row]] = {}
        rows_left = MOST_ROWS * 4
        for sheet in book.worksheets:
            # Some programs declare too small a size, and rows past it would be lost.
            sheet.reset_dimensions()
            rows = islice(sheet.iter_rows(values_only=True), min(rows_left, MOST_ROWS + 1))
            sheets[sheet.title] = [
                ["" if cell is None else str(cell) for cell in row[:MOST_COLUMNS]] for row in rows
            ]
            rows_left -= len(sheets[sheet.title])
        return sheets


def _read_rows(source: Iterable[Row]) -> Reading | None:
    rows = [row[:MOST_COLUMNS] for row in islice(source, MOST_ROWS + 1)]
    turned = list(zip_longest(*rows[:ROWS_ABOVE_THE_HEADER], fillvalue=""))
    # Some keep a character to a column, with the headings down the side.
    across, down = _header(rows), _header(turned)
    if down[0] > max(across[0], 3):
        return _read_below(turned, down[1], "Column", "row")
    is_a_list_of_names = across[0] == 1 and [
        HEADINGS.get(heading_key(c)) for c in rows[across[1]]
    ] == ["name"]
    if across[0] < 2 and not is_a_list_of_names:
        return None
    reading = _read_below(rows, across[1], "Row", "column")
    if len(rows) > MOST_ROWS:
        reading.ignore(f"Everything below row {MOST_ROWS:,}")
    return reading


def _header(rows: Sequence[Row]) -> tuple[int, int]:
    """How many fields the best header names, and its index."""
    counts = [len(_columns(row)) for row in rows[:ROWS_ABOVE_THE_HEADER]] or [0]
    return max(counts), counts.index(max(counts))


def _columns(header: Row) -> dict[str, int]:
    keys = [heading_key(cell) for cell in header]
    columns: dict[str, int] = {}
    for heading, name in HEADINGS.items():
        if heading in keys:
            columns.setdefault(name, keys.index(heading))
    if not columns.keys() >= set(SCORE_FIELDS.values()):
        # Single letters are scores only as a full set: D, W and S are saving throws too.
        columns = {n: i for n, i in columns.items() if keys[i] not in SHORTEST_SCORE_LABELS}
    if "hit_points" in columns and "current" in keys[columns["hit_points"]]:
        for heading in {"hp", "hitpoints"} & set(keys):
            columns.setdefault("max_hit_points", keys.index(heading))
    return columns


def _read_below(rows: Sequence[Row], start: int, unit: str, cross: str) -> Reading:
    header, reading = rows[start], Reading()
    columns = _columns(header)
    others = [index for index in range(len(header)) if index not in columns.values()]
    if unused := [f"“{tidied(header[i])}”" for i in others if header[i].strip()]:
        reading.ignore(f"The {cross}{'s' if unused[1:] else ''} {listed(unused)}")
    for index, row in enumerate(rows):
        filled = [tidied(cell) for cell in row if cell.strip()]
        if index == start or not filled:
            continue
        place = f"{unit} {index + 1}"
        cells = {name: unguarded(row[i]) for name, i in columns.items() if i < len(row)}
        is_described = any(cells.get(name, "").strip() for name in ("classes", "status"))
        is_aside = re.match("#[ #]", filled[0]) or (
            heading_key(filled[0]) in SUMS and not is_described
        )
        if index < start or is_aside or _columns(row) == columns:
            reading.ignore(f"{place}: {' '.join(filled)}")
            continue
        if not any(map(str.strip, cells.values())):
            reading.ignore(f"{place}: {' '.join(filled)}")
            continue
        draft = reading.add(Draft(place, cells))
        if len(filled) == 1 and len(columns) > 1:
            draft.notes.append("It has only one cell. Skip it if it is no character.")
        if stray := [
            c for c, h in zip_longest(row, header, fillvalue="") if c.strip() and not h.strip()
        ]:
            draft.notes.append(f"Under no heading, and ignored: {tidied(', '.join(stray))[:80]}.")
    return reading
