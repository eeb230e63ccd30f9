"""The Referee's private list of doors, traps and obstacles. None of it touches the players' log."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Max

from campaigns.audience import Audience, Side
from campaigns.lib import limits
from campaigns.lib.errors import Refused
from campaigns.lib.wording import listed
from campaigns.log.records import Event
from campaigns.log.writer import Log
from rules.engine.prospect import Outcome
from tablescreen.table.models import PREP, Prep
from tablescreen.table.rolls.orders import Order
from tablescreen.table.rolls.planning import everyone_here, prospect_for
from tablescreen.table.state import TableState


def save_prep(log: Log, prep: Prep, changes: Mapping[str, Any]) -> None:
    log.viewer.require_referee()
    if current := log.campaign.prep.filter(uuid=prep.uuid).first():
        if not PREP.update(current, changes):
            return
        text = f"{current.name} is prepared afresh."
    else:
        if log.campaign.prep.count() >= limits.PREPARED:
            raise Refused(f"A campaign can have at most {limits.PREPARED:,} prepared things.")
        last = log.campaign.prep.aggregate(last=Max("position", default=0))["last"]
        prep.campaign, prep.position = log.campaign, last + 1
        for name, value in changes.items():
            setattr(prep, name, value)
        PREP.create(prep)
        text = f"{prep.name} is prepared."
    log.write(Event(text=text), Audience.NOTHING)
    log.refresh(Side.REFEREE)


def move_prep(log: Log, prep: Prep, *, up: bool) -> None:
    log.viewer.require_referee()
    others = log.campaign.prep.all()
    above = others.filter(position__lt=prep.position)
    below = others.filter(position__gt=prep.position)
    if neighbour := above.last() if up else below.first():
        prep.position, neighbour.position = neighbour.position, prep.position
        Prep.objects.bulk_update([prep, neighbour], ["position"])
        log.refresh(Side.REFEREE)


def remove_prep(log: Log, prep: Prep) -> None:
    """Its numbers and notes go to the Referee's log, so that a slip loses nothing."""
    log.viewer.require_referee()
    details = tuple(filter(None, (prep.rule.procedure.brief, prep.notes)))
    log.write(Event(text=f"{prep.name} is no longer prepared.", details=details), Audience.NOTHING)
    prep.delete()
    log.refresh(Side.REFEREE)


@dataclass(frozen=True)
class Prepared:
    """One prepared thing, against today's party."""

    prep: Prep
    automatic: str
    tried: str


def survey(state: TableState) -> list[Prepared]:
    return [_prepared(state, prep) for prep in state.prep]


def _prepared(state: TableState, prep: Prep) -> Prepared:
    order = Order.for_prep(prep)
    automatic = [
        character.name
        for character in everyone_here(state, order)
        if prospect_for(state, order, character).settled is Outcome.AUTOMATIC
    ]
    latest = {
        result.actor.name: result.outcome.value
        for record in state.tries(prep.uuid)
        for result in record.roll.results
    }
    tried = (f"{name} ({outcome})" for name, outcome in latest.items())
    return Prepared(prep, listed(automatic), listed(tried))
