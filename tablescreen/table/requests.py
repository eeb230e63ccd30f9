"""Asking the phones to roll."""

from uuid import UUID

from campaigns.audience import Audience
from campaigns.errors import Refused
from campaigns.log import Log
from characters.sheets import require_may_edit
from tablescreen.table.models import RollRequest
from tablescreen.table.orders import Order
from tablescreen.table.planning import plan
from tablescreen.table.rolling import log_roll
from tablescreen.table.scene import Scene


def require_askable(order: Order) -> None:
    if order.players_see is not Audience.EVERYTHING:
        raise Refused("Phones are asked only for open rolls. Roll this one yourself.")
    if any(entrant.face is not None for entrant in order.entrants):
        raise Refused("A die is typed already. Roll it, or clear it to ask the phones.")


def ask_phones(log: Log, scene: Scene, order: Order) -> None:
    log.viewer.require_referee()
    require_askable(order)
    title = plan(scene, order).public_title
    characters = [scene.character(entrant.character) for entrant in order.entrants]
    log.campaign.roll_requests.filter(character__in=characters, title=title).delete()
    RollRequest.objects.bulk_create(
        RollRequest(
            campaign=log.campaign,
            character=character,
            title=title,
            order=order.but(entrants=(entrant,)).stored(),
        )
        for character, entrant in zip(characters, order.entrants, strict=True)
    )
    log.refresh()


def answer(log: Log, uuid: UUID, face: int | None) -> None:
    """The first answer stands: it takes the request away, under the campaign's lock."""
    request = log.campaign.roll_requests.filter(uuid=uuid).select_related("character").first()
    if request is None:
        raise Refused("That roll has been made already, or called off.")
    require_may_edit(log.viewer, request.character)
    order = Order.model_validate(request.order)
    scene = Scene(log.campaign)
    log_roll(log, scene, as_asked(scene, order).but(entrants=(order.entrants[0].but(face=face),)))


def as_asked(scene: Scene, order: Order) -> Order:
    """The order less any helper who has left the party since."""
    party = {character.uuid for character in scene.characters}
    return order.but(helpers=tuple(helper for helper in order.helpers if helper in party))


def cancel(log: Log, uuid: UUID | None = None) -> None:
    """One request, or all of them."""
    log.viewer.require_referee()
    waiting = log.campaign.roll_requests.all()
    cancelled, _ = (waiting.filter(uuid=uuid) if uuid else waiting).delete()
    if cancelled:
        log.refresh()
