"""The warnings of timers that run out."""

from collections.abc import Mapping
from uuid import UUID

from campaigns.audience import Audience
from campaigns.log.records import Part
from campaigns.models import Correction, Entry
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


def _warning(uuid: UUID | None, timer: Countdown) -> Alert:
    return Alert(text=f"{timer.name} ran out at {time_of(timer.ends)}.", timer=uuid)
