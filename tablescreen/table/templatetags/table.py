"""What the log's templates and a phone's frame need to know."""

from collections.abc import Container
from dataclasses import dataclass

from django import template

from campaigns.access import Viewer
from campaigns.lib.wording import counted, folded
from campaigns.log.records import Record
from campaigns.models import Entry
from characters.models import Character
from rules import open_roll
from rules.engine.campaign_rules import TURN_MINUTES
from rules.engine.odds_text import OddsText
from tablescreen.table import game_time
from tablescreen.table.entries import records
from tablescreen.table.entries.tools import Toolbox
from tablescreen.table.models import RollRequest, Timer
from tablescreen.table.rolls import roll_requests
from tablescreen.table.state import TableState

register = template.Library()
register.filter("record", records.read)
register.filter("working", open_roll.working)
register.filter("comparison", open_roll.comparison)
register.filter("day_and_time", game_time.day_and_time)
register.filter("time_of", game_time.time_of)


@register.filter
def toolbox(entry: Entry, record: Record) -> Toolbox:
    return Toolbox(entry, record)


@register.filter
def minutes_left(timer: Timer, now: int) -> int:
    return max(0, timer.ends - now)


@register.filter
def short_name(timer: Timer) -> str:
    """The bar has room for one short word. The clock's menu gives the whole name."""
    return timer.name if len(timer.name) <= 14 else "Timer"


@register.filter
def time_left(timer: Timer, now: int) -> str:
    left = minutes_left(timer, now)
    turns, minutes = divmod(left, TURN_MINUTES)
    if turns and minutes:
        return f"{counted(turns, 'turn')} {minutes} min"
    return game_time.span(left) if left else "out"


@dataclass(frozen=True)
class Timers:
    burning: list[Timer]
    out: list[Timer]
    """Lights first, and none whose place another of its name has taken."""


@register.simple_tag
def timers_of(state: TableState, lights: Container[str]) -> Timers:
    burning = [timer for timer in state.timers if timer.ends > state.minute]
    renewed = {folded(timer.name) for timer in burning}
    out = {folded(t.name): t for t in state.timers if folded(t.name) not in renewed}.values()
    return Timers(burning, sorted(out, key=lambda timer: (timer.name not in lights, -timer.ends)))


@dataclass(frozen=True)
class Phone:
    """What frames every page of a player's."""

    characters: list[Character]
    unclaimed: list[Character]
    requests: list[tuple[RollRequest, OddsText]]
    clock: str


@register.simple_tag
def phone_of(viewer: Viewer) -> Phone:
    state = TableState(viewer.campaign)
    asked = [
        pair
        for pair in roll_requests.odds_texts(state)
        if pair[0].character.player_id == viewer.member.pk
    ]
    return Phone(
        characters=[c for c in state.living if c.player_id == viewer.member.pk],
        unclaimed=[c for c in state.living if c.player_id is None],
        requests=asked,
        clock=game_time.day_and_time(state.minute) if viewer.campaign.players_see_clock else "",
    )
