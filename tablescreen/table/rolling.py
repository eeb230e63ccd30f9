"""Rolls, plain dice and notes: the entries made in play."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied

from campaigns.audience import Audience, Side
from campaigns.errors import Refused
from campaigns.log import Log
from campaigns.models import Correction, Entry
from campaigns.records import Note
from characters.editing import require_may_edit
from rules.engine.dice import Dice
from rules.engine.roll import resolve
from tablescreen.table import effects
from tablescreen.table.die import server_die
from tablescreen.table.orders import Order
from tablescreen.table.planning import plan
from tablescreen.table.records import DiceRecord, RollRecord
from tablescreen.table.scene import Scene


def make_roll(log: Log, scene: Scene, order: Order) -> Entry:
    """A player may roll only an open check for their own character, if the campaign lets them."""
    if not log.viewer.is_referee:
        require_may_roll(log)
        for entrant in order.entrants:
            require_may_edit(log.viewer, scene.character(entrant.character))
        if order.players_see is not Audience.EVERYTHING:
            raise PermissionDenied("The Referee rolls that one.")
    return log_roll(log, scene, order)


def log_roll(log: Log, scene: Scene, order: Order) -> Entry:
    planned = plan(scene, order)
    record = planned.but(roll=resolve(planned.roll, server_die))
    entry = log.write(record, order.players_see, in_play=True, undoable=True)
    effects.settle_what_is_safe(log, entry, record)
    if order.players_see is Audience.EVERYTHING:
        _close_requests(log, scene, record)
    if record.place or record.roll.method.fine_print.healing:
        log.refresh(Side.REFEREE)
    return entry


def join_roll(log: Log, scene: Scene, order: Order, entry: Entry) -> bool:
    """Adds a late answer to the roll of those asked with it, unless that has changed since."""
    record, late = RollRecord.model_validate(entry.body), plan(scene, order)
    results = (*record.roll.results, *late.roll.results)
    is_open = entry.audience == Audience.EVERYTHING and not entry.void
    is_doubled = len({result.actor.character for result in results}) < len(results)
    if not is_open or is_doubled or record.roll.method != late.roll.method:
        return False
    roll = resolve(record.roll.but(results=results), server_die)
    record = record.but(roll=roll, cautions=tuple(dict.fromkeys(record.cautions + late.cautions)))
    # An earlier version lacks this answer, so going back to one would lose a roll.
    entry.versions.update(undoable=False)
    log.correct(entry, record, Correction.ANSWERED, undoable=False)
    effects.settle_what_is_safe(log, entry, record)
    _close_requests(log, scene, late)
    return True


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


def _close_requests(log: Log, scene: Scene, record: RollRecord) -> None:
    """An open roll answers the request for it, whoever made the roll."""
    actors = [result.actor.character for result in record.own_half]
    asked = (r for r in scene.requests if r.challenge == record.challenge)
    if answered := [request.pk for request in asked if request.character.uuid in actors]:
        log.campaign.roll_requests.filter(pk__in=answered).delete()
        log.refresh()
