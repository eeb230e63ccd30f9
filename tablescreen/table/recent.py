"""What the latest standing entries say of how things are now. Repairs need no more than that."""

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.lib import limits
from campaigns.models import Entry, Mention
from rules.engine.campaign_rules import TURN_MINUTES
from tablescreen.table.entries.kinds.roll import MOOD, roll_of
from tablescreen.table.entries.records import read
from tablescreen.table.state import TableState
from tablescreen.table.timekeeping import CLOCK, ClockSet, TimePasses

LOOKS_BACK = 2000
"""Changes of the log, so that a long one costs no more than a short one."""


def _recent(state: TableState) -> QuerySet[Entry]:
    since = state.campaign.referee_change - LOOKS_BACK
    return state.standing.filter(position__gt=since).order_by("-position")


def _mentioning(subject: object) -> Exists:
    return Exists(Mention.objects.filter(entry=OuterRef("pk"), subject=str(subject)))


def _tonight(state: TableState) -> QuerySet[Entry]:
    return _recent(state).filter(session__isnull=False, session__ended=None)


def last_reaction(state: TableState) -> str:
    entry = _tonight(state).filter(_mentioning(MOOD.subject)).first()
    return read(entry.body).reaction_after if entry else ""


def has_just_spilled(state: TableState) -> bool:
    """Whether a door has been forced with helpers, with no time, roll or surprise since."""
    door = state.task_by_key(state.rules.encounters.door_task)
    last = _tonight(state).filter(kind__in=["roll", "surprise"]).first()
    if door is None or last is None or last.body.get("task") != str(door.uuid):
        return False
    roll = roll_of(last).roll
    later = _recent(state).filter(_mentioning(CLOCK), position__gt=last.position)
    effects = (effect for entry in later for effect in read(entry.body).all_effects)
    is_later = any(isinstance(effect, TimePasses | ClockSet) for effect in effects)
    return bool(roll.helpers and roll.succeeded and not is_later)


def minutes_until_rest(state: TableState) -> int | None:
    """None where the party need not rest. Setting the clock starts the count afresh."""
    turns = state.rules.encounters.turns_between_rests(state.campaign.game)
    if turns is None:
        return None
    left = turns * TURN_MINUTES
    on_the_clock = _recent(state).filter(_mentioning(CLOCK))
    for entry in on_the_clock[: left + limits.TIMERS * 2]:
        played = read(entry.body).all_effects
        if left <= 0 or entry.kind == "rest" or any(isinstance(each, ClockSet) for each in played):
            break
        left -= sum(effect.minutes for effect in played if isinstance(effect, TimePasses))
    return max(0, left)
