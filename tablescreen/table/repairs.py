"""Putting an entry right. The Referee's log keeps every version."""

from typing import Any

from campaigns.audience import Audience, Side
from campaigns.errors import Refused
from campaigns.log import Log
from campaigns.models import Correction, Entry
from campaigns.records import Record
from rules.engine.roll import resolve
from tablescreen.table import clock, effects, roster
from tablescreen.table.die import server_die
from tablescreen.table.records import CharacterChange, Happening, RollRecord, read


def fix(log: Log, entry: Entry, record: Record, audience: Audience) -> None:
    if (record.stored(), audience) != (entry.body, entry.audience):
        _correct(log, entry, record, Correction.FIXED, audience=audience)


def hide(log: Log, entry: Entry) -> None:
    record = read(entry.body)
    if isinstance(record, RollRecord):
        record = record.but(revealed=False)
    if entry.audience != Audience.NOTHING:
        _correct(log, entry, record, Correction.HIDDEN, audience=Audience.NOTHING)


def reveal(log: Log, entry: Entry) -> None:
    if entry.audience != Audience.EVERYTHING:
        _correct(log, entry, read(entry.body), Correction.REVEALED, audience=Audience.EVERYTHING)


def reveal_other_half(log: Log, entry: Entry) -> None:
    record = _roll(entry)
    if record.has_hidden_half:
        _correct(
            log, entry, record.but(revealed=True), Correction.REVEALED, audience=Audience.EVERYTHING
        )


def set_flag(log: Log, entry: Entry, *, flagged: bool) -> None:
    if entry.flagged != flagged:
        correction = Correction.FLAGGED if flagged else Correction.UNFLAGGED
        _correct(log, entry, read(entry.body), correction, flagged=flagged)


def set_void(log: Log, entry: Entry, *, void: bool) -> None:
    if entry.void != void:
        correction = Correction.VOIDED if void else Correction.RESTORED
        _correct(log, entry, read(entry.body), correction, void=void)


def complicate(log: Log, entry: Entry, index: int) -> None:
    """Turns an Obstacle's natural 1 from a failure into a complication."""
    record = _roll(entry)
    results = list(record.roll.results)
    if not (0 <= index < len(results) and results[index].is_fumble):
        raise Refused("Only a natural 1 at an Obstacle can become a complication.")
    results[index] = results[index].but(complication=True)
    roll = resolve(record.roll.but(results=tuple(results)), server_die)
    if roll != record.roll:
        _correct(log, entry, record.but(roll=roll), Correction.COMPLICATION)


def apply_effects(log: Log, entry: Entry) -> None:
    effects.settle(log, entry, _roll(entry))


def undo(log: Log, entry: Entry) -> None:
    """Takes back the entry's last correction or, if it has none left, voids it."""
    version = entry.versions.filter(undoable=True).order_by("-change").first()
    if version:
        version.undoable = False
        version.save(update_fields=["undoable"])
        before = {"audience": version.audience, "flagged": version.flagged, "void": version.void}
        _correct(log, entry, read(version.body), Correction.UNDONE, undoable=False, **before)
    elif entry.void:
        raise Refused("There is nothing left to undo on this entry.")
    else:
        _correct(log, entry, read(entry.body), Correction.UNDONE, undoable=False, void=True)


def _correct(log: Log, entry: Entry, record: Record, correction: Correction, **fields: Any) -> None:
    log.viewer.require_referee()
    was_void = entry.void
    log.correct(entry, record, correction, **fields)
    log.refresh(Side.REFEREE)
    if entry.void == was_void:
        return
    if isinstance(record, RollRecord):
        if entry.void and entry.audience == Audience.EVERYTHING:
            # Effects that have entries of their own go with them, or they could go twice.
            for settled in entry.consequences.filter(kind="happening", void=False).order_by("-pk"):
                _correct(
                    log, settled, read(settled.body), Correction.VOIDED, undoable=False, void=True
                )
        effects.settle_what_is_safe(log, entry, record)
    elif isinstance(record, Happening):
        effect, direction = record.effect, -1 if entry.void else 1
        if isinstance(effect, CharacterChange):
            roster.replay(log, entry, effect, direction)
        elif effect:
            clock.replay(log, entry, effect, direction)
        if entry.cause:
            effects.account_for(log, entry.cause, effect, direction)


def _roll(entry: Entry) -> RollRecord:
    record = read(entry.body)
    if not isinstance(record, RollRecord):
        raise Refused("That entry is not a roll.")
    return record
