"""Rolls, plain dice and notes: the entries made in play."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied

from campaigns.audience import Audience, Side
from campaigns.errors import Refused
from campaigns.log import Log
from campaigns.models import Entry
from campaigns.records import Note
from characters.sheets import require_may_edit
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
        _close_requests(log, record)
    if record.place or record.roll.method.fine_print.healing:
        log.refresh(Side.REFEREE)
    return entry


def roll_dice(
    log: Log, dice: Dice, faces: Sequence[int] = (), audience: Audience = Audience.EVERYTHING
) -> Entry:
    if not log.viewer.is_referee:
        require_may_roll(log)
        audience = Audience.EVERYTHING
    if not dice.pools:
        raise Refused(f"{dice} is a number, not dice. Write them like 2d6+1.")
    throw = dice.typed_faces(faces) if faces else dice.throw(server_die)
    record = DiceRecord(who=log.viewer.member.name, dice=str(dice), throw=throw)
    return log.write(record, audience, in_play=True, undoable=True)


def write_note(log: Log, text: str, audience: Audience = Audience.NOTHING) -> Entry:
    log.viewer.require_referee()
    return log.write(Note(text=text), audience, in_play=True, undoable=True)


def require_may_roll(log: Log) -> None:
    if not (log.viewer.is_referee or log.campaign.players_roll):
        raise PermissionDenied("In this campaign players roll only when the Referee asks.")


def _close_requests(log: Log, record: RollRecord) -> None:
    """An open roll answers the request for it, whoever made the roll."""
    actors = [result.actor.character for result in record.own_half]
    waiting = log.campaign.roll_requests
    answered, _ = waiting.filter(character__uuid__in=actors, title=record.public_title).delete()
    if answered:
        log.refresh()
