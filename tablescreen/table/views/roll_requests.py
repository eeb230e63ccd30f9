"""Asking the phones for a roll, answering, and calling it off."""

from uuid import UUID

from campaigns.access import CampaignRequest, member_view, referee_view
from tablescreen.table.actions import Action
from tablescreen.table.commands import shorthand
from tablescreen.table.rolls import roll_requests
from tablescreen.table.screen.controls import Controls
from tablescreen.table.state import TableState
from tablescreen.table.views.acting import action_view


@referee_view
@action_view()
def ask(request: CampaignRequest, state: TableState) -> Action:
    return roll_requests.AskPhones(Controls(state, request.POST).order())


@member_view
@action_view()
def answer(request: CampaignRequest, state: TableState, uuid: UUID) -> Action:
    face = shorthand.real_die(request.POST.get("face", ""))
    return roll_requests.AnswerRequest(roll_requests.waiting_request(state, uuid), face)


@referee_view
@action_view()
def answer_all(request: CampaignRequest, state: TableState) -> Action:
    faces = map(shorthand.real_die, request.POST.getlist("face"))
    return roll_requests.RollTheRest(
        dict(zip(request.POST.getlist("request"), faces, strict=False))
    )


@referee_view
@action_view()
def cancel(request: CampaignRequest, state: TableState, uuid: UUID | None = None) -> Action:
    return roll_requests.CancelRequests(uuid)
