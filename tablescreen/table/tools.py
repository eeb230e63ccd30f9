"""What the Referee is told under an entry, and offered."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from campaigns.audience import Audience
from campaigns.log import Log
from campaigns.models import Entry
from campaigns.records import Note, Record
from tablescreen.table import effects, repairs
from tablescreen.table.records import Applied, DiceRecord, Healed, Offer, RollRecord


class Tool(NamedTuple):
    label: str
    hint: str
    use: Callable[[Log, Entry], None]


TOOLS = {
    "undo": Tool("Undo", "Takes back its last correction, or voids it", repairs.undo),
    "hide": Tool("Hide", "Takes it off the phones. It still counts", repairs.hide),
    "reveal": Tool("Reveal", "Sends it to the phones", repairs.reveal),
    "reveal-rest": Tool(
        "Reveal the rest", "Shows the other side's roll", repairs.reveal_other_half
    ),
    "flag": Tool("Flag", "Keeps it to talk over", partial(repairs.set_flag, flagged=True)),
    "unflag": Tool("Unflag", "It is settled", partial(repairs.set_flag, flagged=False)),
    "void": Tool("Void", "It no longer counts", partial(repairs.set_void, void=True)),
    "restore": Tool("Restore", "It counts again", partial(repairs.set_void, void=False)),
    "apply": Tool("Apply", "Applies its healing or its time", repairs.apply_effects),
}


@dataclass(frozen=True)
class Toolbox:
    entry: Entry
    record: Record

    @property
    def _roll(self) -> RollRecord | None:
        return self.record if isinstance(self.record, RollRecord) else None

    @property
    def _has_hidden_half(self) -> bool:
        is_open = self.entry.audience == Audience.EVERYTHING
        return bool(is_open and self._roll and self._roll.has_hidden_half)

    @property
    def secrecy(self) -> str:
        """What players saw, where that is not everything."""
        audience = Audience(self.entry.audience)
        if audience is Audience.EVERYTHING and not self._has_hidden_half:
            return ""
        part = "only their half" if self._has_hidden_half else audience.label
        if self.entry.exposed:
            return f"Players see {part}, but it was exposed"
        return f"Players saw {part}"

    @property
    def tools(self) -> dict[str, Tool]:
        entry = self.entry
        applies = {
            "undo": (entry.undoable or entry.revised) and not entry.void,
            "hide": entry.audience != Audience.NOTHING,
            "reveal": entry.audience != Audience.EVERYTHING,
            "reveal-rest": self._has_hidden_half,
            "unflag" if entry.flagged else "flag": True,
            "restore" if entry.void else "void": True,
        }
        return {name: TOOLS[name] for name in applies if applies[name]}

    @property
    def is_fixable(self) -> bool:
        return isinstance(self.record, RollRecord | DiceRecord | Note)

    @property
    def is_improvised(self) -> bool:
        return bool(self._roll and not self._roll.task)

    @property
    def healed(self) -> list[Healed]:
        healing = Applied.model_validate(self.entry.applied).healing
        return [patient for patient in healing.values() if patient.left_at and patient.rolled]

    @property
    def owed(self) -> effects.Owed | None:
        return effects.owed(self.entry, self._roll) if self._roll else None

    @property
    def complications(self) -> dict[int, str]:
        """A button for each natural 1 that still stands as a plain failure, by its index."""
        results = self._roll.roll.results if self._roll and not self.entry.void else ()
        return {
            index: f"Complication for {result.actor.name}" if len(results) > 1 else "Complication"
            for index, result in enumerate(results)
            if result.is_fumble and not result.complication
        }

    @property
    def offer(self) -> Offer | None:
        roll = self._roll
        return roll.offer if roll and roll.roll.succeeded and not self.entry.void else None
