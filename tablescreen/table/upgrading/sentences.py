"""Release 0.1.0 kept changes to sheets, and the time that a clock was set to, only as sentences."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from characters.effects import SheetValues
from characters.models import SCORE_FIELDS
from tablescreen.table.game_time import minute_of

LABELS = {
    "Name": "name",
    "Class": "classes",
    "Level": "level",
    "Ancestry": "ancestry",
    "Backgrounds": "backgrounds",
    "Hit points": "hit_points",
    "Status": "status",
    **{ability.value: field for ability, field in SCORE_FIELDS.items()},
}


def sheet_values(details: Iterable[str], side: int) -> dict[str, Any]:
    """From "STR 8 → 12", the first side (0) or the last (-1). "STR 8" has only one."""
    values: dict[str, Any] = {}
    for detail in details:
        for label, field in LABELS.items():
            if detail.startswith(f"{label} ") and " is a new class" not in detail:
                with suppress(ValueError):
                    found = _values(field, detail.removeprefix(f"{label} ").split(" → ")[side])
                    SheetValues.model_validate(found, strict=True)
                    values |= found
    return values


def _values(field: str, text: str) -> dict[str, Any]:
    text = "" if text == "none" else text
    match field:
        case "name" | "ancestry":
            return {field: text}
        case "status":
            return {field: text.lower()}
        case "classes" | "backgrounds":
            return {field: text.split("/" if field == "classes" else ", ") if text else []}
        case "hit_points":
            now, _, most = text.partition("/")
            return _values("max_hit_points", most) | {field: int(now) if now else None}
    return {field: int(text) if text else None}


def new_level(text: str) -> int:
    return int(text.removesuffix(".").rpartition(" ")[2])


def time_set(text: str) -> int | None:
    match = re.fullmatch(r"It is Day (\d+), (\d\d):(\d\d)\.", text)
    return minute_of(*map(int, match.groups())) if match else None
