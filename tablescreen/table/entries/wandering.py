"""The checks for wandering monsters that fall as time passes."""

from django.db.models import Q

from campaigns.audience import Audience
from campaigns.models import Entry
from rules.engine.campaign_rules import TURN_MINUTES
from rules.engine.random_tables.throws import Thrower
from rules.random_tables.lookup import TableLookup
from tablescreen.table.die import server_die
from tablescreen.table.entries.kinds.wandering import Terms, WanderingCheck
from tablescreen.table.log import TableLog
from tablescreen.table.state import TableState

REMEMBERED_ENTRIES = 100
"""How far back a check is known to have been made, so that a long log costs no more."""


def todays_terms(state: TableState) -> Terms:
    rules, wandering = state.rules, state.wandering
    return Terms(
        in_six=wandering.in_six,
        distance=rules.encounters.distance_dice(state.campaign.game),
        surprise=rules.encounters.surprise,
        table=wandering.table.uuid if wandering.table else None,
    )


def check_for_monsters(log: TableLog, until: int, cause: Entry) -> None:
    if not log.campaign.wandering_checks:
        return
    state = log.state
    every = state.wandering.turns * TURN_MINUTES
    due = range((state.minute // every + 1) * every, until + 1, every)
    if minutes := sorted(set(due) - _checked(state)) if due else []:
        tables, thrower = TableLookup(log.campaign), Thrower(server_die)
        check = WanderingCheck.made(todays_terms(state), minutes, tables, thrower)
        log.write(check, Audience.NOTHING, cause=cause)


def _checked(state: TableState) -> set[int]:
    """The clock may have gone back over checks that still stand."""
    checks = state.standing.filter(kind="wandering", cause__isnull=False).order_by("-position")
    recent = checks.values_list("body__minutes", flat=True)[:REMEMBERED_ENTRIES]
    return {minute for minutes in recent for minute in minutes}


def has_checked(cause: Entry) -> bool:
    # Version 0.1.0 stored its checks as alerts.
    return cause.consequences.filter(Q(kind="wandering") | Q(body__has_key="faces")).exists()
