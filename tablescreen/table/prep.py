"""The Referee's private list of doors, traps and obstacles. None of it touches the players' log."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Max

from campaigns.audience import Audience
from campaigns.lib import limits
from campaigns.lib.errors import Refused
from campaigns.lib.wording import abridged
from campaigns.log.records import Event
from campaigns.log.writer import Log
from characters.sheet import Sheet
from rules.engine.campaign_rules import CampaignRules
from rules.engine.task import TaskRule
from tablescreen.table.models import PREP, Prep
from tablescreen.table.state import TableState
from tablescreen.table.tries import latest_outcomes

A_PAGE = 40
MOST_NAMED = 16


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


def move_prep(log: Log, prep: Prep, *, up: bool) -> None:
    log.viewer.require_referee()
    others = log.campaign.prep.all()
    above = others.filter(position__lt=prep.position)
    below = others.filter(position__gt=prep.position)
    if neighbour := above.last() if up else below.first():
        prep.position, neighbour.position = neighbour.position, prep.position
        Prep.objects.bulk_update([prep, neighbour], ["position"])


def remove_prep(log: Log, prep: Prep) -> None:
    """Its numbers and notes go to the Referee's log, so that a slip loses nothing."""
    log.viewer.require_referee()
    details = tuple(filter(None, (prep.rule.procedure.brief, prep.notes)))
    log.write(Event(text=f"{prep.name} is no longer prepared.", details=details), Audience.NOTHING)
    prep.delete()


@dataclass(frozen=True)
class Prepared:
    """One prepared thing, against today's party."""

    prep: Prep
    automatic: str
    tried: str


def survey(state: TableState, shown: Sequence[Prep]) -> list[Prepared]:
    here = [(character.name, state.sheet(character)) for character in state.here] if shown else []
    outcomes = latest_outcomes(state, [prep.uuid for prep in shown])
    return [
        Prepared(
            prep,
            automatic=abridged(_automatic(prep.rule, here, state.rules), MOST_NAMED),
            tried=abridged([f"{n} ({how})" for n, how in outcomes[prep.uuid].items()], MOST_NAMED),
        )
        for prep in shown
    ]


def on_the_screen(state: TableState, choice: str) -> list[Prep]:
    """The first page, and the one that is chosen wherever it stands."""
    chosen = [prep for prep in state.prep[A_PAGE:] if str(prep.uuid) == choice]
    return state.prep[:A_PAGE] + chosen


def page_number(prep: Prep) -> int:
    earlier = Prep.objects.filter(campaign=prep.campaign_id, position__lt=prep.position)
    return earlier.count() // A_PAGE + 1


def _automatic(rule: TaskRule, here: list[tuple[str, Sheet]], rules: CampaignRules) -> list[str]:
    if not rule.procedure.can_be_automatic:
        return []
    return [name for name, s in here if rule.procedure.is_automatic(s, rules) and rule.is_for(s)]
