"""Rolls, plain dice and notes: the entries made in play."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied

from campaigns.audience import Audience, Side
from campaigns.lib.errors import Refused
from campaigns.log.records import Note, Part
from campaigns.log.writer import Log
from campaigns.models import Correction, Entry
from characters.editing import require_may_edit
from rules.engine.dice import Dice
from rules.engine.roll import resolve
from tablescreen.table.die import server_die
from tablescreen.table.entries import repairs, standing
from tablescreen.table.entries.records import DiceRecord, RollRecord
from tablescreen.table.entries.repairs import Repair
from tablescreen.table.entries.that_day import ThatDay
from tablescreen.table.rolls.effects import counted_at_once, with_effects
from tablescreen.table.rolls.orders import Order
from tablescreen.table.rolls.planning import plan
from tablescreen.table.state import TableState


def make_roll(log: Log, state: TableState, order: Order) -> Entry:
    """A player may roll only an open check for their own character, if the campaign lets them."""
    if not log.viewer.is_referee:
        require_may_roll(log)
        for entrant in order.entrants:
            require_may_edit(log.viewer, state.character(entrant.character))
        if order.players_see is not Audience.EVERYTHING:
            raise PermissionDenied("The Referee rolls that one.")
    return log_roll(log, state, order)


def log_roll(log: Log, state: TableState, order: Order) -> Entry:
    planned = plan(state, order)
    record = planned.but(roll=resolve(planned.roll, server_die))
    record = with_effects(state, record, counted_at_once(record, order.players_see))
    entry = standing.enter(log, state, record, order.players_see)
    if order.players_see is Audience.EVERYTHING:
        _close_requests(log, state, record)
    if record.place or record.roll.method.fine_print.healing:
        log.refresh(Side.REFEREE)
    return entry


def join_roll(log: Log, state: TableState, order: Order, entry: Entry) -> bool:
    """Adds a late answer to the roll of those asked with it, unless that has changed since."""
    record, late = RollRecord.model_validate(entry.body), plan(state, order)
    results = (*record.roll.results, *late.roll.results)
    is_open = entry.audience == Audience.EVERYTHING and not entry.void
    is_doubled = len({result.actor.character for result in results}) < len(results)
    is_moved = (record.roll.method, record.challenge) != (late.roll.method, late.challenge)
    if not is_open or is_doubled or is_moved or entry.applied or _is_overtaken(state, entry, late):
        return False
    roll = resolve(record.roll.but(results=results), server_die)
    cautions = tuple(dict.fromkeys(record.cautions + late.cautions))
    record = record.but(roll=roll, cautions=cautions, fixes=None)
    counted = counted_at_once(record, Audience.EVERYTHING)
    record = with_effects(ThatDay(log.campaign, entry=entry), record, counted)
    # An earlier version lacks this answer, so going back to one would lose a roll.
    entry.versions.update(undoable=False)
    repairs.carry_out(log, state, [Repair(entry, Correction.ANSWERED, record)])
    _close_requests(log, state, late)
    return True


def _is_overtaken(state: TableState, entry: Entry, late: RollRecord) -> bool:
    """Healing that joined the entry would come before what has since happened to its patient."""
    patients = [result.patient.character for result in late.roll.results if result.patient]
    since = state.standing.filter(position__gt=entry.position)
    return since.filter(mentions__part=Part.CHANGED, mentions__subject__in=patients).exists()


def roll_dice(
    log: Log,
    dice: Dice,
    faces: Sequence[int] = (),
    audience: Audience = Audience.EVERYTHING,
    purpose: str = "",
) -> Entry:
    if not log.viewer.is_referee:
        require_may_roll(log)
        audience = Audience.EVERYTHING
    if not dice.pools:
        raise Refused(f"{dice} is a number, not dice. Write them like 2d6+1.")
    throw = dice.typed_faces(faces) if faces else dice.throw(server_die)
    record = DiceRecord(who=log.viewer.member.name, dice=str(dice), throw=throw, purpose=purpose)
    return log.write(record, audience, in_play=True, undoable=True)


def write_note(log: Log, text: str, audience: Audience = Audience.NOTHING) -> Entry:
    log.viewer.require_referee()
    return log.write(Note(text=text), audience, in_play=True, undoable=True)


def require_may_roll(log: Log) -> None:
    if not (log.viewer.is_referee or log.campaign.players_roll):
        raise PermissionDenied("In this campaign players roll only when the Referee asks.")


def _close_requests(log: Log, state: TableState, record: RollRecord) -> None:
    """An open roll answers the request for it, whoever made the roll."""
    actors = [result.actor.character for result in record.own_half]
    asked = (r for r in state.requests if r.challenge == record.challenge)
    if answered := [request.pk for request in asked if request.character.uuid in actors]:
        log.campaign.roll_requests.filter(pk__in=answered).delete()
        log.refresh()
