"""What a roll does to hit points and the clock, applied and taken back as differences."""

from dataclasses import dataclass
from uuid import UUID

from django.utils.text import capfirst

from campaigns.audience import Audience
from campaigns.log import Log
from campaigns.models import Entry
from campaigns.wording import counted
from tablescreen.table import clock, roster
from tablescreen.table.records import (
    Applied,
    ClockChange,
    Effect,
    Healed,
    HitPointChange,
    RollRecord,
)


@dataclass(frozen=True)
class Owed:
    """The gap between what a roll now says and what it has done."""

    minutes: int
    healing: dict[UUID, int]
    applied: Applied
    names: dict[UUID, str]

    def __bool__(self) -> bool:
        return bool(self.minutes or self.healing)

    def __str__(self) -> str:
        steps = []
        for patient, rolled in self.healing.items():
            had = self.applied.healing.get(patient, Healed(name=self.names[patient]))
            if rolled < had.rolled:
                steps.append(f"take {max(0, had.gained - rolled)} hp back from {had.name}")
            else:
                steps.append(f"heal {had.name} {rolled - had.rolled}")
        if self.minutes:
            verb = "spend" if self.minutes > 0 else "give back"
            steps.append(f"{verb} {counted(abs(self.minutes), 'minute')}")
        return capfirst(", ".join(steps))


def owed(entry: Entry, record: RollRecord) -> Owed:
    applied = Applied.model_validate(entry.applied)
    healing = {} if entry.void else record.roll.healing
    names = {patient: healed.name for patient, healed in applied.healing.items()}
    names |= {
        r.patient.character: r.patient.name
        for r in record.roll.results
        if r.patient and r.patient.character
    }
    so_far = {patient: healed.rolled for patient, healed in applied.healing.items()}
    return Owed(
        minutes=(0 if entry.void else record.roll.minutes) - applied.minutes,
        healing={p: healing.get(p, 0) for p in names if healing.get(p, 0) != so_far.get(p, 0)},
        applied=applied,
        names=names,
    )


def settle_what_is_safe(log: Log, entry: Entry, record: RollRecord) -> None:
    """An effect that would betray a hidden die is left for the Referee's button."""
    gap = owed(entry, record)
    in_the_open = entry.audience == Audience.EVERYTHING and record.own_half == record.roll.results
    time_is_known = in_the_open or (
        entry.audience != Audience.NOTHING and not record.roll.method.fine_print.time_is_rolled
    )
    _settle(log, entry, gap, healing=in_the_open, time=time_is_known, announce=False)


def settle(log: Log, entry: Entry, record: RollRecord) -> None:
    """The Referee's button. Players read the effects as changes made by hand."""
    log.viewer.require_referee()
    _settle(log, entry, owed(entry, record), healing=True, time=True, announce=True)


def account_for(log: Log, entry: Entry, effect: Effect | None, direction: int) -> None:
    """Keeps a roll's books right when the entry that settled it is voided or restored."""
    applied = Applied.model_validate(entry.applied)
    if isinstance(effect, ClockChange):
        applied = applied.but(minutes=applied.minutes + direction * effect.minutes)
    elif isinstance(effect, HitPointChange) and (had := applied.healing.get(effect.character)):
        now = had.but(
            rolled=had.rolled + direction * effect.healing,
            gained=had.gained + direction * effect.by,
            left_at=None,
        )
        applied = applied.with_healing(effect.character, now)
    entry.applied = applied.stored()
    log.redraw(entry)


def _settle(
    log: Log, entry: Entry, gap: Owed, *, healing: bool, time: bool, announce: bool
) -> None:
    applied = gap.applied
    if healing and gap.healing:
        patients = {c.uuid: c for c in log.campaign.characters.filter(uuid__in=gap.healing)}
        for uuid, rolled in gap.healing.items():
            had = applied.healing.get(uuid, Healed(name=gap.names[uuid]))
            change, left_at = 0, None
            if patient := patients.get(uuid):
                less = rolled < had.rolled
                wanted = min(0, rolled - had.gained) if less else rolled - had.rolled
                before = patient.hit_points
                change = roster.shift_hit_points(log, patient, wanted)
                left_at = None if before is None else (before + change, patient.max_hit_points)
                if announce and change:
                    roster.log_hit_points(log, patient, before, entry, rolled - had.rolled)
            now = had.but(rolled=rolled, gained=had.gained + change, left_at=left_at)
            applied = applied.with_healing(uuid, now)
    if time and gap.minutes:
        applied = applied.but(minutes=applied.minutes + gap.minutes)
        if announce:
            clock.log_time(log, gap.minutes, cause=entry)
        else:
            clock.move(log, gap.minutes, entry)
    if applied != gap.applied:
        entry.applied = applied.stored()
        log.redraw(entry)
