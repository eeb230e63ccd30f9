"""CSV that spreadsheets open as it was meant."""

import csv
import io
from collections.abc import Iterable

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as Windows-1252."""
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(cell) for cell in row] for row in rows)
    return text.getvalue()


def _guarded(cell: object) -> object:
    is_risky = isinstance(cell, str) and cell.lstrip("'").startswith(_STARTS_A_FORMULA)
    return f"'{cell}" if is_risky else cell


def unguarded(cell: str) -> str:
    """A cell as it was before `csv_text` made it safe."""
    is_guarded = cell.startswith("'") and cell.lstrip("'").startswith(_STARTS_A_FORMULA)
    return cell[1:] if is_guarded else cell
