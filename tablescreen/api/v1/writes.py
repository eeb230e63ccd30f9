"""Operations that act. Each makes the same action as a button or a command."""

from dataclasses import asdict
from typing import Annotated
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from ninja import Header, Router

from campaigns.access import Viewer
from campaigns.audience import Audience
from campaigns.lib import limits
from campaigns.lib.errors import Refused
from rules.engine.prospect import Term
from tablescreen.api.v1 import inputs, naming, outputs
from tablescreen.api.v1.acting import act
from tablescreen.api.v1.auth import ApiRequest
from tablescreen.api.v1.problems import documented
from tablescreen.table.commands import parsing
from tablescreen.table.commands.dice import RollDice
from tablescreen.table.grammar import shorthand
from tablescreen.table.grammar.dice_text import read_dice
from tablescreen.table.log import state_for_a_page
from tablescreen.table.rolls.in_the_room import in_the_room
from tablescreen.table.rolls.orders import Entrant, Order
from tablescreen.table.rolls.roll_requests import AnswerRequest, waiting_request
from tablescreen.table.rolls.rolling import MakeRoll
from tablescreen.table.state import TableState

router = Router(tags=["Acting"])

Key = Annotated[
    str,
    Header(
        alias="Idempotency-Key",
        description="Any text, new for each action. A retry with it acts once.",
        max_length=limits.API_KEY_LENGTH,
        pattern=inputs.NO_NULLS,
    ),
]
REFUSALS = (400, 403, 413, 422)
ACTS = documented(outputs.Entries, *REFUSALS, 409, 429)


@router.post("/command", **ACTS)
def command(request: ApiRequest, body: inputs.Command, key: Key = "") -> HttpResponse:
    """Anything that the Command box takes. For a Referee's token only."""
    _require_referee(request.viewer)
    return act(request, key, lambda state: parsing.understand(body.text, request.viewer, state))


@router.post("/preview", **documented(outputs.Preview, *REFUSALS))
def preview(request: ApiRequest, body: inputs.Command) -> outputs.Preview:
    """What a command would do, without doing it. For a Referee's token only."""
    _require_referee(request.viewer)
    state = state_for_a_page(request.viewer.campaign)
    found = parsing.understand(body.text, request.viewer, state).preview(state)
    return outputs.Preview(**asdict(found))


@router.post("/roll", **ACTS)
def roll(request: ApiRequest, body: inputs.Roll, key: Key = "") -> HttpResponse:
    """A task from the library, or a saving throw. A Referee's is made in the current room.

    A player's token rolls open tasks for its own characters, if players may roll unasked.
    """
    has_terms = body.modifiers or body.target is not None or body.audience or body.who[1:]
    if has_terms and not request.viewer.is_referee:
        raise PermissionDenied(
            "A player rolls for one character, with no modifiers, target or audience."
        )
    return act(request, key, lambda state: MakeRoll(_order(state, body, request.viewer)))


@router.post("/dice", **ACTS)
def dice(request: ApiRequest, body: inputs.Dice, key: Key = "") -> HttpResponse:
    """Plain dice. A player's token rolls them if players may roll unasked."""
    if body.audience is not Audience.EVERYTHING and not request.viewer.is_referee:
        raise PermissionDenied("A player's dice are always open.")
    text = read_dice(shorthand.words_of(body.dice))
    text = text._replace(faces=tuple(body.faces) or text.faces)
    return act(request, key, lambda state: RollDice(text, body.audience))


@router.post("/requests/{id}/answer", **ACTS)
def answer(request: ApiRequest, id: UUID, body: inputs.Answer, key: Key = "") -> HttpResponse:
    """Makes a roll that the Referee has asked for. The first answer stands."""
    return act(request, key, lambda state: AnswerRequest(waiting_request(state, id), body.face))


def _require_referee(viewer: Viewer) -> None:
    """Before the text is read, since even a refusal of it may name the Referee's secrets."""
    if not viewer.is_referee:
        raise PermissionDenied("Commands need a Referee's token. Try /roll or /dice.")


def _order(state: TableState, body: inputs.Roll, viewer: Viewer) -> Order:
    index = naming.Index(state)
    task = index.task(body.task)
    entrants = [Entrant(character=index.character(a.character).uuid, face=a.face) for a in body.who]
    if len({entrant.character for entrant in entrants}) < len(entrants):
        raise Refused("“who” names someone twice.")
    order = Order.for_task(task).but(rule=naming.against(task, body.threat))
    return (in_the_room(state, order) if viewer.is_referee else order).but(
        entrants=tuple(entrants),
        modifiers=_modifiers(body),
        target=body.target,
        audience=body.audience,
    )


def _modifiers(body: inputs.Roll) -> tuple[Term, ...]:
    """A Fix reads them again as the Command box would, so they must come to the same."""
    terms = tuple(
        Term(value=each.value, label=" ".join(each.label.split())) for each in body.modifiers
    )
    if shorthand.modifiers(shorthand.words_of(" ".join(map(str, terms)))) != terms:
        raise Refused("A modifier's label is plain words, with no comma or number of its own.")
    return terms
