"""What the latest standing entries say of how things are now. Repairs need no more than that."""

from collections.abc import Iterable, Iterator
from functools import reduce

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.lib import limits
from campaigns.log.records import Effect
from campaigns.models import Entry, Mention
from rules.engine.campaign_rules import TURN_MINUTES
from tablescreen.table.entries.kinds.roll import MOOD, roll_of
from tablescreen.table.entries.records import read
from tablescreen.table.state import TableState
from tablescreen.table.timekeeping import (
    CLOCK,
    REMEMBERED_MINUTES,
    is_a_break,
    minutes_since_rest,
    moves_the_clock,
)

LOOKS_BACK = 2000
"""Changes of the log, so that a long one costs no more than a short one."""
REMEMBERED_SHIFTS = 20


def _recent(state: TableState) -> QuerySet[Entry]:
    since = state.campaign.referee_change - LOOKS_BACK
    return state.standing.filter(position__gt=since).order_by("-position")


def _mentioning(subject: object) -> Exists:
    return Exists(Mention.objects.filter(entry=OuterRef("pk"), subject=str(subject)))


def _tonight(state: TableState) -> QuerySet[Entry]:
    return _recent(state).filter(session__isnull=False, session__ended=None)


def last_reaction(state: TableState) -> str:
    """Those met an hour ago, or before a rest or a setting of the clock, are somebody else."""
    entries = list(_tonight(state).filter(_mentioning(MOOD.subject))[:REMEMBERED_SHIFTS])
    if not entries:
        return ""
    later = _recent(state).filter(_mentioning(CLOCK), position__gt=entries[0].position)
    if is_a_break(_effects(later[: REMEMBERED_MINUTES + limits.TIMERS * 2])):
        return ""
    return reduce(lambda before, entry: read(entry.body).reaction_after(before), entries[::-1], "")


def has_just_spilled(state: TableState) -> bool:
    """Whether a door has been forced with helpers, with no time, roll or surprise since."""
    door = state.task_by_key(state.rules.encounters.door_task)
    last = _tonight(state).filter(kind__in=["roll", "surprise"]).first()
    if door is None or last is None or last.body.get("task") != str(door.uuid):
        return False
    roll = roll_of(last).roll
    later = _recent(state).filter(_mentioning(CLOCK), position__gt=last.position)
    return bool(roll.helpers and roll.succeeded and not moves_the_clock(_effects(later)))


def minutes_until_rest(state: TableState) -> int | None:
    """None where the party need not rest."""
    turns = state.rules.encounters.turns_between_rests(state.campaign.game)
    if turns is None:
        return None
    minutes = turns * TURN_MINUTES
    # Enough entries for that many minutes, with every timer started and stopped among them.
    latest = _recent(state).filter(_mentioning(CLOCK))[: minutes + limits.TIMERS * 2]
    return max(0, minutes - minutes_since_rest(_effects(latest)))


def _effects(entries: Iterable[Entry]) -> Iterator[Effect]:
    return (effect for entry in entries for effect in read(entry.body).all_effects)
