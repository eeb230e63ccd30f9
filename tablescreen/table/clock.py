"""The game clock, and what burns down or wanders by as it moves."""

from uuid import UUID

from campaigns import limits
from campaigns.audience import Audience, Side
from campaigns.errors import Refused
from campaigns.log import Log
from campaigns.models import Correction, Entry
from campaigns.wording import counted
from rules.engine.campaign_rules import TURN_MINUTES, CampaignRules
from rules.shelf import Shelf
from tablescreen.table.die import server_die
from tablescreen.table.game_time import DAY_MINUTES, day_and_time, minute_of, span, time_of
from tablescreen.table.models import Clock
from tablescreen.table.records import (
    Alert,
    ClockChange,
    FightOver,
    Happening,
    TimerChange,
    read,
)

LAST_DAY = 99_999


def require_span(minutes: int) -> None:
    if not 1 <= minutes <= DAY_MINUTES:
        raise Refused("Let between a minute and a day pass. For more, set the clock.")


def clock_minute(day: int, hour: int, minute: int) -> int:
    if not (1 <= day <= LAST_DAY and 0 <= hour < 24 and 0 <= minute < 60):
        raise Refused(f"Give a day from 1 to {LAST_DAY:,} and a time from 00:00 to 23:59.")
    return minute_of(day, hour, minute)


def light_turns(rules: CampaignRules) -> dict[str, int]:
    return {"Torch": rules.torch_turns, "Lantern": rules.lantern_turns}


def advance_clock(log: Log, minutes: int) -> None:
    log.viewer.require_referee()
    require_span(minutes)
    log_time(log, minutes)


def log_time(log: Log, minutes: int, cause: Entry | None = None) -> None:
    if minutes < 0:
        text = f"The clock goes back {span(-minutes)}."
    elif minutes in (1, TURN_MINUTES):
        text = f"A {'minute' if minutes == 1 else 'turn'} passes."
    else:
        text = f"{span(minutes)} pass."
    now = day_and_time(_now(log) + minutes)
    shown = log.campaign.players_see_clock
    record = Happening(
        text=f"{text} {now}" if shown else text,
        aside="" if shown else now,
        effect=ClockChange(minutes=minutes),
    )
    move(log, minutes, log.write(record, in_play=True, undoable=True, cause=cause))


def set_clock(log: Log, minute: int) -> None:
    log.viewer.require_referee()
    difference = minute - _now(log)
    record = Happening(
        text=f"It is {day_and_time(minute)}.", effect=ClockChange(minutes=difference)
    )
    audience = Audience.EVERYTHING if log.campaign.players_see_clock else Audience.NOTHING
    entry = log.write(record, audience, in_play=True, undoable=True)
    move(log, difference, entry, monsters_wander=False)


def end_fight(log: Log) -> None:
    log.viewer.require_referee()
    now = _now(log)
    record = FightOver(text="The fight is over.", aside=day_and_time(now), minute=now)
    log.write(record, in_play=True, undoable=True)
    log.refresh(Side.REFEREE)


def require_timer(turns: int) -> None:
    if not 1 <= turns <= limits.TIMER_TURNS:
        raise Refused(f"A timer runs for 1 to {limits.TIMER_TURNS:,} turns.")


def start_timer(log: Log, name: str, turns: int) -> None:
    log.viewer.require_referee()
    require_timer(turns)
    now, minutes = _now(log), turns * TURN_MINUTES
    running = log.campaign.timers.filter(running=True)
    if running.filter(ends__gt=now).count() >= limits.TIMERS:
        raise Refused(f"At most {limits.TIMERS} timers can run at once. Put one out first.")
    timer = log.campaign.timers.create(name=name, minutes=minutes, ends=now + minutes)
    text = f"{name}: {counted(turns, 'turn')}, until {time_of(timer.ends)}."
    _log_timer(log, text, TimerChange(timer=timer.uuid, running=True))


def stop_timer(log: Log, uuid: UUID) -> None:
    log.viewer.require_referee()
    if timer := log.campaign.timers.filter(uuid=uuid, running=True).first():
        timer.running = False
        timer.save(update_fields=["running"])
        _log_timer(log, f"{timer.name} is put away.", TimerChange(timer=uuid, running=False))


def replay(log: Log, entry: Entry, effect: ClockChange | TimerChange, direction: int) -> None:
    """Applies an effect (1) or takes it back (-1)."""
    if isinstance(effect, TimerChange):
        running = effect.running == (direction > 0)
        log.campaign.timers.filter(uuid=effect.timer).update(running=running)
    elif effect.minutes:
        move(log, direction * effect.minutes, entry, monsters_wander=False)
    log.refresh(Side.REFEREE)


def move(log: Log, minutes: int, cause: Entry, *, monsters_wander: bool = True) -> None:
    clock = Clock.objects.get(campaign=log.campaign)
    before = clock.minute
    clock.minute = max(0, before + minutes)
    clock.save(update_fields=["minute"])
    # A timer warns again by itself. A monster check stands or falls with the time it came from.
    for alert_entry in cause.consequences.filter(kind="alert", void=minutes > 0):
        alert = read(alert_entry.body)
        if minutes < 0 or (cause.kind == "happening" and isinstance(alert, Alert) and alert.faces):
            correction = Correction.TIME_GIVEN_BACK if minutes < 0 else Correction.RESTORED
            log.correct(alert_entry, alert, correction, undoable=False, void=minutes < 0)
    alerts = [
        Alert(text=f"{timer.name} ran out at {time_of(timer.ends)}.")
        for timer in log.campaign.timers.filter(
            running=True, ends__gt=before, ends__lte=clock.minute
        )
    ]
    if monsters_wander and log.campaign.wandering_checks:
        alerts += _wandering_checks(Shelf(log.campaign).rules, before, clock.minute)
    for alert in alerts:
        log.write(alert, Audience.NOTHING, cause=cause)
    log.refresh(*(Side if log.campaign.players_see_clock else [Side.REFEREE]))


def _wandering_checks(rules: CampaignRules, before: int, after: int) -> list[Alert]:
    every = rules.wandering_turns * TURN_MINUTES
    faces = {at: server_die(6) for at in range((before // every + 1) * every, after + 1, every)}
    if not faces:
        return []
    met = [time_of(at) for at, face in faces.items() if face <= rules.wandering_in_six]
    text = f"Wandering monsters at {', '.join(met)}!" if met else "No wandering monsters."
    rolls = ", ".join(f"{face} at {time_of(at)}" for at, face in faces.items())
    details = (f"{rules.wandering_in_six}-in-6: {rolls}",)
    return [Alert(text=text, details=details, faces=tuple(faces.values()), urgent=bool(met))]


def _log_timer(log: Log, text: str, effect: TimerChange) -> None:
    log.write(Happening(text=text, effect=effect), Audience.NOTHING, in_play=True, undoable=True)
    log.refresh(Side.REFEREE)


def _now(log: Log) -> int:
    return Clock.objects.get(campaign=log.campaign).minute
