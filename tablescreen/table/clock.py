"""The Referee's hand on the game clock and its timers."""

from dataclasses import dataclass
from uuid import UUID, uuid4

from campaigns.audience import Audience
from campaigns.lib import limits
from campaigns.lib.errors import Refused
from campaigns.lib.wording import counted
from rules.engine.campaign_rules import TURN_MINUTES, CampaignRules
from tablescreen.table.actions import Preview, PreviewedAction
from tablescreen.table.entries.kinds.happening import FightOver, Happening
from tablescreen.table.entries.standing import enter
from tablescreen.table.game_time import (
    DAY_MINUTES,
    LAST_DAY,
    day_and_time,
    day_of,
    minute_of,
    passes,
    span,
    time_of,
)
from tablescreen.table.log import TableLog
from tablescreen.table.state import TableState
from tablescreen.table.timekeeping import ClockSet, FightEnds, TimePasses, TimerStarts, TimerStops

LONGEST_SLIP = 120
"""A time with no day that is up to this many minutes ago corrects today's. An earlier one is
tomorrow's."""


def clock_minute(now: int, day: int | None, hour: int, minute: int) -> int:
    if day is None:
        day = day_of(now) + (minute_of(day_of(now), hour, minute) < now - LONGEST_SLIP)
    if not (1 <= day <= LAST_DAY and 0 <= hour < 24 and 0 <= minute < 60):
        raise Refused(f"Give a day from 1 to {LAST_DAY:,} and a time from 00:00 to 23:59.")
    return minute_of(day, hour, minute)


def light_turns(rules: CampaignRules) -> dict[str, int]:
    return {"Torch": rules.torch_turns, "Lantern": rules.lantern_turns}


def time_passing(state: TableState, minutes: int, *, at_rest: bool = False) -> Happening:
    text = f"The party rests for {span(minutes)}." if at_rest else passes(minutes)
    now = day_and_time(state.minute + minutes)
    shown = state.campaign.players_see_clock
    return Happening(
        text=f"{text} {now}" if shown else text,
        aside="" if shown else now,
        effects=(TimePasses(minutes=minutes, at_rest=at_rest),),
    )


@dataclass
class PassTime(PreviewedAction):
    minutes: int
    at_rest: bool = False
    goes_through_state = True

    def __post_init__(self) -> None:
        if not 1 <= self.minutes <= DAY_MINUTES:
            raise Refused("Let between a minute and a day pass. For more, set the clock.")

    def preview(self, state: TableState) -> Preview:
        then = day_and_time(state.minute + self.minutes)
        if self.at_rest:
            return Preview(f"rests for {span(self.minutes)}, until {then}.")
        return Preview(f"lets {span(self.minutes)} pass, to {then}.")

    def run(self, log: TableLog) -> None:
        enter(log, time_passing(log.state, self.minutes, at_rest=self.at_rest))


@dataclass
class SetClock(PreviewedAction):
    minute: int
    goes_through_state = True

    def preview(self, state: TableState) -> Preview:
        return Preview(f"sets the clock to {day_and_time(self.minute)}.")

    def run(self, log: TableLog) -> None:
        text, effect = f"It is {day_and_time(self.minute)}.", ClockSet(minute=self.minute)
        audience = Audience.EVERYTHING if log.campaign.players_see_clock else Audience.NOTHING
        enter(log, Happening(text=text, effects=(effect,)), audience)


class EndFight(PreviewedAction):
    goes_through_state = True

    def preview(self, state: TableState) -> Preview:
        return Preview("marks the fight as over.")

    def run(self, log: TableLog) -> None:
        now = day_and_time(log.state.minute)
        enter(log, FightOver(text="The fight is over.", aside=now, effects=(FightEnds(),)))


@dataclass
class StartTimer(PreviewedAction):
    name: str
    turns: int
    goes_through_state = True

    def __post_init__(self) -> None:
        if not 1 <= self.turns <= limits.TIMER_TURNS:
            raise Refused(f"A timer runs for 1 to {limits.TIMER_TURNS:,} turns.")
        if len(self.name) > limits.NAME_LENGTH:
            raise Refused(f"A name can be at most {limits.NAME_LENGTH} characters long.")

    def preview(self, state: TableState) -> Preview:
        self._require_room(state)
        return Preview(f"starts {self.name}, for {counted(self.turns, 'turn')}.", Audience.NOTHING)

    def run(self, log: TableLog) -> None:
        self._require_room(log.state)
        minutes = self.turns * TURN_MINUTES
        until = time_of(log.state.minute + minutes)
        text = f"{self.name}: {counted(self.turns, 'turn')}, until {until}."
        starts = TimerStarts(timer=uuid4(), name=self.name, minutes=minutes)
        enter(log, Happening(text=text, effects=(starts,)), Audience.NOTHING)

    def _require_room(self, state: TableState) -> None:
        if len(state.time.minutes_left) >= limits.TIMERS:
            raise Refused(f"At most {limits.TIMERS} timers can run at once. Put one out first.")


@dataclass
class StopTimer(PreviewedAction):
    uuid: UUID
    goes_through_state = True

    def preview(self, state: TableState) -> Preview:
        return Preview(f"puts {state.time.timers[self.uuid].name} away.", Audience.NOTHING)

    def run(self, log: TableLog) -> None:
        if timer := log.state.time.timers.get(self.uuid):
            stops = TimerStops(timer=self.uuid)
            enter(
                log,
                Happening(text=f"{timer.name} is put away.", effects=(stops,)),
                Audience.NOTHING,
            )
