"""Asking the phones to roll."""

from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID

from campaigns.audience import Audience
from campaigns.lib.errors import Refused
from campaigns.log.writer import Log
from characters.editing import require_may_edit
from rules.engine.odds_text import OddsText
from rules.open_roll import OpenRoll
from tablescreen.table.models import RollRequest
from tablescreen.table.rolls.orders import Order
from tablescreen.table.rolls.planning import plan, prospect_for
from tablescreen.table.rolls.request_terms import as_asked
from tablescreen.table.rolls.rolling import join_roll, log_roll
from tablescreen.table.state import TableState


def require_askable(order: Order) -> None:
    if order.players_see is not Audience.EVERYTHING:
        raise Refused("Phones are asked only for open rolls. Roll this one yourself.")
    if any(entrant.face is not None for entrant in order.entrants):
        raise Refused("A die is typed already. Roll it, or clear it to ask the phones.")


def ask_phones(log: Log, state: TableState, order: Order) -> None:
    log.viewer.require_referee()
    require_askable(order)
    planned = plan(state, order)
    log.refresh()
    # Patients are chosen now, or each healer would later be given the same one.
    patients = {r.actor.character: r.patient and r.patient.character for r in planned.roll.results}
    characters = [state.character(entrant.character) for entrant in order.entrants]
    asked = [
        RollRequest(
            campaign=log.campaign,
            character=character,
            title=planned.public_title,
            challenge=order.challenge,
            order=order.but(entrants=(entrant.but(patient=patients[character.uuid]),)).stored(),
            asked_at=log.campaign.referee_change,
        )
        for character, entrant in zip(characters, order.entrants, strict=True)
    ]
    # Asked again, it is the same request on new terms, so its card keeps the die being typed.
    RollRequest.objects.bulk_create(
        asked,
        update_conflicts=True,
        unique_fields=["character", "challenge"],
        update_fields=["title", "order", "asked_at", "entry"],
    )


class Answer(NamedTuple):
    verdict: str
    """As players read it."""
    is_late: bool
    """It joined an earlier entry, which may be far down the log."""


def answer(log: Log, uuid: UUID, face: int | None) -> Answer:
    """The first answer stands: it takes the request away, under the campaign's lock."""
    state = TableState(log.campaign)
    request = next((request for request in state.requests if request.uuid == uuid), None)
    if request is None:
        raise Refused("That roll has been made already, or called off.")
    require_may_edit(log.viewer, request.character)
    order = as_asked(state, request)
    order = order.but(entrants=(order.entrants[0].but(face=face),))
    entry = request.entry
    if entry is None or not join_roll(log, state, order, entry):
        entry = log_roll(log, state, order)
    if order.rule.fine_print.joins_actors:
        log.campaign.roll_requests.filter(asked_at=request.asked_at).update(entry=entry)
    assert entry.public, "only open rolls are asked for"
    told = OpenRoll.model_validate(entry.public.body)
    own = tuple(r for r in told.results if r.actor.character == request.character.uuid)
    return Answer(told.but(results=own, remarks=()).headline(), is_late=entry == request.entry)


def answer_all(log: Log, faces: Mapping[str, int | None]) -> None:
    """The Referee rolls for whoever has not, with any real dice by the request's UUID."""
    log.viewer.require_referee()
    for request in TableState(log.campaign).requests:
        answer(log, request.uuid, faces.get(str(request.uuid)))


def odds_texts(state: TableState) -> list[tuple[RollRequest, OddsText]]:
    found = []
    for request in state.requests:
        order, character = as_asked(state, request), request.character
        prospect = prospect_for(state, order, character, order.entrants[0].ruling)
        found.append((request, OddsText(prospect)))
    return found


def cancel(log: Log, **which: object) -> None:
    """The requests that match, or all of them."""
    log.viewer.require_referee()
    cancelled, _ = log.campaign.roll_requests.filter(**which).delete()
    if cancelled:
        log.refresh()
