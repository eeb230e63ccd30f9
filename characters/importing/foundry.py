"""Actors exported from Foundry VTT: Old-School Essentials, and Swords & Wizardry."""

from typing import Any

from campaigns.lib.errors import Refused
from campaigns.lib.uploads import parsed_json
from characters.importing.drafts import Draft, Findings
from characters.models import SCORE_FIELDS


def read_actors(text: str) -> Findings:
    data, findings = parsed_json(text), Findings()
    for number, actor in enumerate(data if isinstance(data, list) else [data], start=1):
        # Older versions of Foundry say "data" for "system".
        system = _at(actor, "system") or _at(actor, "data")
        scores = _at(system, "scores") or _at(system, "abilities")
        if not isinstance(scores, dict) or _at(actor, "type") not in ("character", None):
            findings.ignore(f"Actor {number}, {_text(_at(actor, 'name'))}: not a character")
            continue
        details = _at(system, "details") or system
        draft = findings.add(Draft(f"Actor {number}"))
        draft.cells = {
            "name": _text(_at(actor, "name")),
            "classes": _text(_at(details, "class")),
            "ancestry": _text(_at(details, "ancestry") or _at(details, "race")),
            "level": _text(_at(details, "level")),
            "hit_points": _text(_at(system, "hp")),
            "max_hit_points": _text(_at(_at(system, "hp"), "max")),
            **{name: _text(scores.get(ability.lower())) for ability, name in SCORE_FIELDS.items()},
        }
        if unset := [
            n for n in (*SCORE_FIELDS.values(), "max_hit_points") if draft.cells[n] == "0"
        ]:
            draft.cells |= dict.fromkeys(unset, "")
            draft.notes.append(
                "A score or a maximum of 0 is a blank on the sheet, and stays blank."
            )
    if not findings.drafts:
        raise Refused(
            "That JSON holds no Foundry character for Old-School Essentials or Swords & Wizardry."
        )
    findings.ignore("Items, modifiers and the rest of the sheet")
    return findings


def _at(value: Any, key: str) -> Any:
    return value.get(key) if isinstance(value, dict) else None


def _text(value: Any) -> str:
    """Foundry wraps some fields as {"value": ...} and not others."""
    value = value.get("value") if isinstance(value, dict) else value
    return "" if value is None else str(value)
