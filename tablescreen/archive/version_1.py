"""An archive of version 1, read as today's."""

from collections.abc import Callable, Iterator
from typing import Any

from tablescreen.table.upgrading.campaign import Upgrade

Lines = Iterator[tuple[int, dict[str, Any], int]]


def from_version_1(lines: Callable[[], Lines]) -> Lines:
    """Reads it three times, since its log may not fit in memory."""
    few: dict[str, list[dict[str, Any]]] = {"character": [], "clock": [], "timer": []}
    for _, row, _ in lines():
        few.get(str(row.get("table")), []).append(row)
    entries = (row for _, row, _ in lines() if row.get("table") == "entry")
    upgrade = Upgrade(few["character"], few["clock"][0]["minute"], few["timer"], entries)
    return _converted(lines(), upgrade)


def _converted(lines: Lines, upgrade: Upgrade) -> Lines:
    number = 0
    for number, row, length in lines:
        match row:
            case {"table": "entry"}:
                row |= upgrade.entry(row)
            case {"table": "version", "entry": entry, "body": dict(body), "change": int(change)}:
                row |= {"body": upgrade.body(entry, body), "step": change - 1}
            case {"table": "revision"}:
                row["class_change"] = None
            case {"table": "character" | "class"}:
                row["added_by"] = None
            case {"table": "clock"}:
                row |= upgrade.clock
        yield number, row, length
    for past in upgrade.past:
        yield number, {"table": "past", **past}, 0
