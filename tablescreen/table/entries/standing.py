"""Sheets, the clock and the timers are what the standing entries give, played in order.

The rows that hold them are a cache. A new entry is played on top of it. A repair plays afresh the
entries of whatever it touches.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any
from uuid import UUID

from pydantic import TypeAdapter

from campaigns.audience import Audience, Side
from campaigns.log.records import Effect, Part, RecordWithEffects
from campaigns.models import Entry
from characters import effects as sheets
from characters.effects import SheetEffect, Values
from characters.models import Character
from characters.past import SHEETS
from rules.renames import todays_classes
from tablescreen.table import timekeeping
from tablescreen.table.entries import alerts
from tablescreen.table.entries.effects import AnyEffect
from tablescreen.table.log import TableLog
from tablescreen.table.state import TableState
from tablescreen.table.timekeeping import CLOCK, Time

ByPosition = Mapping[int, Sequence[Effect]]


@dataclass(frozen=True)
class Played:
    """What some effects come to."""

    sheets: dict[Character, Values]
    time: Time | None


def enter(
    log: TableLog,
    record: RecordWithEffects,
    audience: Audience = Audience.EVERYTHING,
    *,
    in_play: bool = True,
    cause: Entry | None = None,
) -> Entry:
    """Writes an entry, and plays its effects."""
    entry = log.write(record, audience, in_play=in_play, undoable=True, cause=cause)
    played = played_next(log.state, record.effects)
    if played.time:
        alerts.warn_of_timers(log, played.time.ran_out, entry)
        if timekeeping.passes_time(record.effects):
            alerts.check_for_monsters(log, played.time.minute, entry)
    save(log, played)
    return entry


def played_next(state: TableState, effects: Sequence[Effect]) -> Played:
    subjects = {effect.subject for effect in effects}
    return Played(
        {
            character: sheets.play(SHEETS.values(character), _about(character.uuid, effects))
            for character in _characters(state, subjects)
        },
        timekeeping.play(state.time, effects) if CLOCK in subjects else None,
    )


def played_afresh(state: TableState, was: ByPosition, instead: ByPosition) -> Played:
    """As if some entries, which gave `was`, gave `instead`."""
    touched = [
        effect
        for position in instead
        for effect in (*was[position], *instead[position])
        if (effect in was[position]) != (effect in instead[position])
    ]
    subjects = {effect.subject for effect in touched}
    values: dict[Character, Values] = {}
    for character in _characters(state, subjects):
        sheet = sheets.play(SHEETS.opening(character), _standing(state, character.uuid, instead))
        own = (e for e in _about(character.uuid, touched) if isinstance(e, SheetEffect))
        fields = {field for effect in own for field in effect.fields}
        if "classes" in fields:
            sheet["classes"] = todays_classes(state, sheet["classes"])
        values[character] = {field: sheet[field] for field in fields}
    return Played(values, time_afresh(state, instead) if CLOCK in subjects else None)


def time_afresh(state: TableState, instead: ByPosition) -> Time:
    return timekeeping.play(Time(state.clock.opening), _standing(state, CLOCK, instead))


def save(log: TableLog, played: Played) -> None:
    state = log.state
    for character, values in played.sheets.items():
        if state.keep_sheet(character, values):
            log.refresh(*Side)
    if played.time:
        is_news_to_players = log.campaign.players_see_clock and played.time.minute != state.minute
        state.keep_time(played.time)
        log.refresh(*(Side if is_news_to_players else [Side.REFEREE]))


def _characters(state: TableState, subjects: set[UUID]) -> list[Character]:
    return [c for c in state.characters if c.uuid in subjects] if subjects - {CLOCK} else []


def _about(subject: UUID, effects: Iterable[Effect]) -> list[Effect]:
    return [effect for effect in effects if effect.subject == subject]


def _standing(state: TableState, subject: UUID, instead: ByPosition) -> list[Effect]:
    entries = state.standing.filter(mentions__part=Part.CHANGED, mentions__subject=subject)
    stored = dict(entries.values_list("position", "body__effects"))
    given = {**_reader().validate_python(stored), **instead}
    return _about(subject, (effect for position in sorted(given) for effect in given[position]))


@cache
def _reader() -> TypeAdapter[dict[int, Any]]:
    return TypeAdapter(dict[int, tuple[AnyEffect, ...]])
