"""What the passing of time brings about: timers that run out, and wandering monsters."""

from collections.abc import Mapping
from uuid import UUID

from campaigns.audience import Audience
from campaigns.log.records import Part
from campaigns.models import Correction, Entry
from rules.engine.campaign_rules import TURN_MINUTES
from tablescreen.table.die import server_die
from tablescreen.table.entries.kinds.alert import Alert
from tablescreen.table.game_time import time_of
from tablescreen.table.log import TableLog
from tablescreen.table.timekeeping import Countdown


def warn_of_timers(log: TableLog, ran_out: Mapping[UUID, Countdown], cause: Entry) -> None:
    for uuid, timer in ran_out.items():
        log.write(_warning(uuid, timer), Audience.NOTHING, cause=cause)


def revise_warnings(
    log: TableLog, timers: set[UUID], ran_out: Mapping[UUID, Countdown], cause: Entry
) -> None:
    """After a repair, each of these timers has one standing warning if it ran out, or none."""
    entries = Entry.objects.filter(
        campaign=log.campaign, mentions__part=Part.TIMER, mentions__subject__in=timers
    )
    unwarned = {uuid: timer for uuid, timer in ran_out.items() if uuid in timers}
    for entry in entries.select_related("cause").order_by("position"):
        old, is_in_place = Alert.model_validate(entry.body), entry.cause and not entry.cause.void
        timer = unwarned.pop(old.timer, None) if old.timer and is_in_place else None
        new = _warning(old.timer, timer) if timer else old
        if (entry.void, old) != (not timer, new):
            log.correct(entry, new, Correction.WITH_ITS_CAUSE, undoable=False, void=not timer)
    warn_of_timers(log, unwarned, cause)


def check_for_monsters(log: TableLog, until: int, cause: Entry) -> None:
    if not log.campaign.wandering_checks:
        return
    rules, now = log.state.rules, log.state.minute
    every = rules.wandering_turns * TURN_MINUTES
    times = range((now // every + 1) * every, until + 1, every)
    if faces := {at: server_die(6) for at in times}:
        met = [time_of(at) for at, face in faces.items() if face <= rules.wandering_in_six]
        text = f"Wandering monsters at {', '.join(met)}!" if met else "No wandering monsters."
        rolls = ", ".join(f"{face} at {time_of(at)}" for at, face in faces.items())
        details = (f"{rules.wandering_in_six}-in-6: {rolls}",)
        alert = Alert(text=text, details=details, faces=tuple(faces.values()), urgent=bool(met))
        log.write(alert, Audience.NOTHING, cause=cause)


def has_checked(cause: Entry) -> bool:
    return cause.consequences.filter(body__has_key="faces").exists()


def _warning(uuid: UUID | None, timer: Countdown) -> Alert:
    return Alert(text=f"{timer.name} ran out at {time_of(timer.ends)}.", timer=uuid)
