"""An entry of 0.1.0, which kept a difference or a sentence, with the effects that it means."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from uuid import UUID

from campaigns.audience import Audience
from campaigns.log.records import Effect
from characters.effects import Sets, Shifts
from tablescreen.table.entries.kinds.roll import RollRecord
from tablescreen.table.rolls.effects import amounts, as_effects, counted_at_once
from tablescreen.table.timekeeping import (
    CLOCK,
    ClockSet,
    FightEnds,
    TimePasses,
    TimerStarts,
    TimerStops,
)
from tablescreen.table.upgrading import sentences

Row = Mapping[str, Any]
"""As an archive has it."""


@dataclass
class Converted:
    at: datetime
    void: bool
    effects: list[Effect] = field(default_factory=list)
    before: dict[UUID, dict[str, Any]] = field(default_factory=dict)
    """What it says that each character's sheet held until then."""
    fields: dict[str, Any] = field(default_factory=dict)
    """What else its body gains."""
    apart: Counter[UUID] = field(default_factory=Counter)
    joins: UUID | None = None

    def body(self, old: Row) -> dict[str, Any]:
        """For the entry, and for each of its versions."""
        kept = {name: value for name, value in old.items() if name not in ("effect", "minute")}
        effects = {"effects": [effect.stored() for effect in self.effects]} if self.effects else {}
        return kept | self.fields | effects

    def hand_over(self, consequence: "Converted") -> None:
        """0.1.0 counted in a roll what the entries that it caused gave, too."""
        in_roll = amounts(self.effects)
        for subject, amount in amounts(consequence.effects).items():
            self.apart[subject] += 0 if consequence.void else amount
            in_roll[subject] -= 0 if consequence.void else amount
            if self.void:
                in_roll[subject] = 0
        self.effects = list(as_effects(in_roll))


def converted(row: Row, timers: Mapping[str, Row]) -> Converted:
    at, body = row["at"], row["body"]
    entry = Converted(datetime.fromisoformat(at) if isinstance(at, str) else at, row["void"])
    match body:
        case {"kind": "roll"}:
            _roll(entry, row)
        case {"kind": "fight-over"}:
            entry.effects = [FightEnds()]
        case {"kind": "happening", "effect": {"character": character} as effect}:
            _change_of_sheet(entry, UUID(character), effect, body["text"])
        case {"kind": "happening", "effect": {"minutes": minutes}}:
            minute = sentences.time_set(body["text"])
            entry.effects = [
                TimePasses(minutes=minutes) if minute is None else ClockSet(minute=minute)
            ]
        case {"kind": "happening", "effect": {"timer": uuid, "running": True}}:
            timer = timers[uuid]
            entry.effects = [TimerStarts(timer=uuid, name=timer["name"], minutes=timer["minutes"])]
        case {"kind": "happening", "effect": {"timer": uuid}}:
            entry.effects = [TimerStops(timer=uuid)]
        case {"kind": "event", "character": character, "text": text}:
            _event(entry, UUID(character), text, body.get("details", ()))
    return entry


def _roll(entry: Converted, row: Row) -> None:
    applied = row["applied"]
    counted = Counter({CLOCK: applied.get("minutes", 0)})
    for patient, healed in applied.get("healing", {}).items():
        counted[UUID(patient)] = healed.get("rolled", 0)
        if healed.get("left_at") and healed.get("rolled"):
            now, most = healed["left_at"]
            entry.before[UUID(patient)] = {"hit_points": now - healed.get("gained", 0)}
            line = f"{healed['name']} is at {now}{f'/{most}' if most else ''} hp."
            entry.fields.setdefault("left_at", []).append(line)
    if entry.void:
        counted = counted_at_once(RollRecord.model_validate(row["body"]), Audience(row["audience"]))
    entry.effects = list(as_effects(counted))


def _change_of_sheet(entry: Converted, character: UUID, effect: Row, text: str) -> None:
    def sets(name: str, was: Any, now: Any) -> None:
        entry.before[character] = {name: was}
        entry.effects = [Sets(character=character, field=name, to=now)]

    entry.fields["character"] = str(character)
    match effect:
        case {"kind": "status"}:
            sets("status", effect["before"], effect["after"])
        case {"kind": "level"}:
            level = sentences.new_level(text)
            sets("level", level - effect["by"], level)
        case {"had": None}:
            sets("hit_points", None, effect["by"])
        case {"had": had, "by": by}:
            entry.before[character] = {"hit_points": had}
            entry.effects = [Shifts(character=character, by=effect.get("healing") or by)]
            # Only a total that was typed can have ended above the maximum.
            most = sentences.sheet_values([f"Hit points {text[:-1].rpartition(' ')[2]}"], 0)
            if by > 0 and had + by > (most.get("max_hit_points") or had + by):
                sets("hit_points", had, had + by)


def _event(entry: Converted, character: UUID, text: str, details: list[str]) -> None:
    was, now = sentences.sheet_values(details, 0), sentences.sheet_values(details, -1)
    if any(" → " in detail for detail in details):
        changed = [name for name in now if now[name] != was.get(name)]
        entry.fields["kind"] = "sheet-edit"
        entry.before[character] = {name: was[name] for name in changed if name in was}
        entry.effects = [Sets(character=character, field=name, to=now[name]) for name in changed]
    elif text.endswith(" leaves the party."):
        entry.before[character] = was
    elif text.endswith(" joins the party."):
        entry.joins, entry.before[character] = character, {}
