"""The Referee's hand on the game clock and its timers."""

from uuid import UUID, uuid4

from campaigns.audience import Audience
from campaigns.lib import limits
from campaigns.lib.errors import Refused
from campaigns.lib.wording import counted
from campaigns.log.writer import Log
from rules.engine.campaign_rules import TURN_MINUTES, CampaignRules
from tablescreen.table.entries.records import FightOver, Happening
from tablescreen.table.entries.standing import enter
from tablescreen.table.game_time import (
    DAY_MINUTES,
    LAST_DAY,
    day_and_time,
    day_of,
    minute_of,
    passes,
    time_of,
)
from tablescreen.table.state import TableState
from tablescreen.table.timekeeping import ClockSet, FightEnds, TimePasses, TimerStarts, TimerStops

LONGEST_SLIP = 120
"""A time with no day that is up to this many minutes ago corrects today's. An earlier one is
tomorrow's."""


def require_span(minutes: int) -> None:
    if not 1 <= minutes <= DAY_MINUTES:
        raise Refused("Let between a minute and a day pass. For more, set the clock.")


def clock_minute(now: int, day: int | None, hour: int, minute: int) -> int:
    if day is None:
        day = day_of(now) + (minute_of(day_of(now), hour, minute) < now - LONGEST_SLIP)
    if not (1 <= day <= LAST_DAY and 0 <= hour < 24 and 0 <= minute < 60):
        raise Refused(f"Give a day from 1 to {LAST_DAY:,} and a time from 00:00 to 23:59.")
    return minute_of(day, hour, minute)


def light_turns(rules: CampaignRules) -> dict[str, int]:
    return {"Torch": rules.torch_turns, "Lantern": rules.lantern_turns}


def advance_clock(log: Log, minutes: int) -> None:
    log.viewer.require_referee()
    require_span(minutes)
    state = TableState(log.campaign)
    enter(log, state, time_passing(state, minutes))


def time_passing(state: TableState, minutes: int) -> Happening:
    text, now = passes(minutes), day_and_time(state.minute + minutes)
    shown = state.campaign.players_see_clock
    return Happening(
        text=f"{text} {now}" if shown else text,
        aside="" if shown else now,
        effects=(TimePasses(minutes=minutes),),
    )


def set_clock(log: Log, minute: int) -> None:
    log.viewer.require_referee()
    record = Happening(text=f"It is {day_and_time(minute)}.", effects=(ClockSet(minute=minute),))
    audience = Audience.EVERYTHING if log.campaign.players_see_clock else Audience.NOTHING
    enter(log, TableState(log.campaign), record, audience)


def end_fight(log: Log) -> None:
    log.viewer.require_referee()
    state = TableState(log.campaign)
    now = day_and_time(state.minute)
    enter(log, state, FightOver(text="The fight is over.", aside=now, effects=(FightEnds(),)))


def require_timer(turns: int) -> None:
    if not 1 <= turns <= limits.TIMER_TURNS:
        raise Refused(f"A timer runs for 1 to {limits.TIMER_TURNS:,} turns.")


def start_timer(log: Log, name: str, turns: int) -> None:
    log.viewer.require_referee()
    require_timer(turns)
    state, minutes = TableState(log.campaign), turns * TURN_MINUTES
    if len(state.time.minutes_left) >= limits.TIMERS:
        raise Refused(f"At most {limits.TIMERS} timers can run at once. Put one out first.")
    text = f"{name}: {counted(turns, 'turn')}, until {time_of(state.minute + minutes)}."
    starts = TimerStarts(timer=uuid4(), name=name, minutes=minutes)
    enter(log, state, Happening(text=text, effects=(starts,)), Audience.NOTHING)


def stop_timer(log: Log, uuid: UUID) -> None:
    log.viewer.require_referee()
    state = TableState(log.campaign)
    if timer := state.time.timers.get(uuid):
        record = Happening(text=f"{timer.name} is put away.", effects=(TimerStops(timer=uuid),))
        enter(log, state, record, Audience.NOTHING)
