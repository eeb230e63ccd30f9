"""A roll that answers a request is made as it was asked, whoever makes it."""

from uuid import UUID

from campaigns.audience import Audience
from tablescreen.table.models import RollRequest
from tablescreen.table.rolls.orders import Entrant, Order
from tablescreen.table.state import TableState


def as_asked(state: TableState, request: RollRequest) -> Order:
    """The order, less any helper, watcher or patient who has left the party since."""
    order = Order.model_validate(request.order)
    party = {None, *(character.uuid for character in state.characters)}
    return order.but(
        helpers=tuple(helper for helper in order.helpers if helper in party),
        watchers=tuple(watcher for watcher in order.watchers if watcher.character in party),
        entrants=tuple(e if e.patient in party else e.but(patient=None) for e in order.entrants),
    )


def request_answered(state: TableState, order: Order, character: UUID | None) -> Order | None:
    """An open roll that names no terms of its own is made on those that the phone was shown."""
    has_terms = order.modifiers or order.helpers or order.target is not None
    if not has_terms and order.players_see is Audience.EVERYTHING:
        request = state.requests_by_subject.get((character, order.challenge))
        return as_asked(state, request).but(rule=order.rule) if request else None
    return None


def with_others_as_asked(state: TableState, order: Order) -> Order:
    """Fills in the patients and the watchers of the requests that the order answers."""
    entrants, watchers = [], tuple(watcher for watcher in order.watchers if watcher != Entrant())
    for entrant in order.entrants:
        if asked := request_answered(state, order, entrant.character):
            entrant = entrant.but(patient=entrant.patient or asked.entrants[0].patient)
            watchers = watchers or asked.watchers
            aim = {"reaction": order.reaction or asked.reaction}
            order = order.but(**aim, provokes=order.provokes or asked.provokes)
        entrants.append(entrant)
    return order.but(entrants=tuple(entrants), watchers=watchers, audience=order.players_see)


def helpers_of(state: TableState, order: Order) -> list[UUID]:
    requests = (request_answered(state, order, entrant.character) for entrant in order.entrants)
    helpers = (uuid for each in (order, *requests) if each for uuid in each.helpers)
    return list(dict.fromkeys(helpers))
