"""Asking the phones for a roll, answering, and calling it off."""

from uuid import UUID

from campaigns.access import CampaignRequest, member_view, referee_view
from campaigns.lib.submissions import cleaned
from tablescreen.table.actions import Action
from tablescreen.table.forms import AnswerForm
from tablescreen.table.rolls import roll_requests
from tablescreen.table.screen.controls import Controls
from tablescreen.table.state import TableState
from tablescreen.table.views.acting import action_view


def _real_die(request: CampaignRequest, uuid: UUID) -> int | None:
    """Each box is named for its request, so that Roll the rest can send them all."""
    face: int | None = cleaned(AnswerForm(request.POST, prefix=str(uuid)))["face"]
    return face


@referee_view
@action_view()
def ask(request: CampaignRequest, state: TableState) -> Action:
    return roll_requests.AskPhones(Controls(state, request.POST).order())


@member_view
@action_view()
def answer(request: CampaignRequest, state: TableState, uuid: UUID) -> Action:
    face = _real_die(request, uuid)
    return roll_requests.AnswerRequest(roll_requests.waiting_request(state, uuid), face)


@referee_view
@action_view()
def answer_all(request: CampaignRequest, state: TableState) -> Action:
    faces = {str(asked.uuid): _real_die(request, asked.uuid) for asked in state.requests}
    return roll_requests.RollTheRest(faces)


@referee_view
@action_view()
def cancel(request: CampaignRequest, state: TableState, uuid: UUID | None = None) -> Action:
    return roll_requests.CancelRequests(uuid)
