"""Finding the header among rows of cells, and the characters under it."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest

from campaigns.lib import limits
from campaigns.lib.spreadsheets import unguarded
from campaigns.lib.wording import listed
from characters.importing.cells import tidied
from characters.importing.drafts import Draft, Findings
from characters.importing.vocabulary import HEADINGS, SHORTEST_SCORE_LABELS, heading_key
from characters.models import SCORE_FIELDS

Row = Sequence[str]
MOST_COLUMNS = 600
ROWS_ABOVE_THE_HEADER = 40
SUMS = {"total", "totals", "sum", "average", "averages"}


def read_rows(source: Iterable[Row]) -> Findings | None:
    rows = [row[:MOST_COLUMNS] for row in islice(source, limits.IMPORT_ROWS + 1)]
    turned = list(zip_longest(*rows[:ROWS_ABOVE_THE_HEADER], fillvalue=""))
    # Some keep a character to a column, with the headings down the side.
    across, down = _header(rows), _header(turned)
    if down[0] > max(across[0], 3):
        return _read_below(turned, down[1], "Column", "row")
    is_a_list_of_names = across[0] == 1 and _is_only_a_name(rows[across[1]])
    if across[0] < 2 and not is_a_list_of_names:
        return None
    findings = _read_below(rows, across[1], "Row", "column")
    if len(rows) > limits.IMPORT_ROWS:
        findings.ignore(f"Everything below row {limits.IMPORT_ROWS:,}")
    return findings


def _is_only_a_name(header: Row) -> bool:
    return [HEADINGS.get(heading_key(cell)) for cell in header] == ["name"]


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


def _read_below(rows: Sequence[Row], start: int, unit: str, cross: str) -> Findings:
    header, findings = rows[start], Findings()
    columns = _columns(header)
    if not header[0].strip():
        # The corner is often left blank beside the names.
        columns.setdefault("name", 0)
    headed = {index for index, heading in enumerate(header) if heading.strip()}.union(
        columns.values()
    )
    if unused := [f"“{tidied(header[i])}”" for i in sorted(headed.difference(columns.values()))]:
        findings.ignore(f"The {cross}{'s' if unused[1:] else ''} {listed(unused)}")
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
        is_blank = not any(map(str.strip, cells.values()))
        if index < start or is_aside or is_blank or _columns(row) == columns:
            findings.ignore(f"{place}: {' '.join(filled)}")
            continue
        draft = findings.add(Draft(place, cells))
        if len(filled) == 1 and len(columns) > 1:
            draft.notes.append("It has only one cell. Skip it if it is no character.")
        if stray := [cell for i, cell in enumerate(row) if i not in headed and cell.strip()]:
            draft.notes.append(f"Under no heading, and ignored: {tidied(', '.join(stray))[:80]}.")
    return findings
