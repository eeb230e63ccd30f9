from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import CampaignRequest, Viewer, member_view, referee_view
from campaigns.lib.gone import Gone, get_or_gone
from campaigns.lib.submissions import cleaned
from characters.editing import require_may_edit
from characters.forms import CharacterForm
from characters.models import Status
from tablescreen.table import roster
from tablescreen.table.actions import Action, Several
from tablescreen.table.entries.kinds.loyalty import loyalty_of
from tablescreen.table.entries.kinds.morale import read_score
from tablescreen.table.forms import AdjustForm, TickAllForm, TonightForm
from tablescreen.table.grammar import shorthand
from tablescreen.table.hit_points import ChangeHitPoints, SetMaximum
from tablescreen.table.log import state_for_a_page
from tablescreen.table.referee_rolls import SetLoyalty
from tablescreen.table.state import TableState
from tablescreen.table.views.acting import action_view


def _adjust_form(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    viewer.require_referee()
    character = get_or_gone(viewer.campaign.characters, uuid, "character")
    loyalty = loyalty_of(TableState(viewer.campaign), uuid)
    context = {"character": character, "statuses": list(Status), "loyalty": loyalty}
    return render(request, "table/adjust.html", context)


@member_view
@action_view(on_get=_adjust_form)
def adjust(request: CampaignRequest, state: TableState, uuid: UUID) -> Action:
    """Whichever of its fields are given. A player may give only hit points."""
    character = state.characters_by_uuid.get(uuid)
    if character is None:
        raise Gone("character")
    require_may_edit(request.viewer, character)
    form = AdjustForm(request.POST, state.campaign.members.all())
    data = cleaned(form)
    actions: list[Action] = []
    # First, so that healing stops at the new maximum.
    if data["maximum"]:
        actions.append(SetMaximum(character, data["maximum"]))
    if data["hit_points"]:
        actions.append(ChangeHitPoints.read([character], shorthand.words_of(data["hit_points"])))
    if data["level"]:
        actions.append(roster.ChangeLevel.read(character, data["level"]))
    if score := read_score(data["loyalty"]):
        actions.append(SetLoyalty(character, score))
    if data["status"]:
        actions.append(roster.SetStatus([character], Status(data["status"])))
    if data["player"]:
        actions.append(roster.HandOver(character, form.players[data["player"]]))
    return Several(actions)


def _tick_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    living = state_for_a_page(viewer.campaign, "characters").living
    here = [character for character in living if character.is_here]
    ticked = {"": here, "all": living, "none": []}[cleaned(TickAllForm(request.GET))["tick"]]
    return render(request, "table/tonight_list.html", {"living": living, "ticked": set(ticked)})


@referee_view
@action_view(on_get=_tick_list)
def tonight(request: CampaignRequest, state: TableState) -> Action:
    form = TonightForm(request.POST)
    return roster.CallTheRoll(list(filter(form.is_here, state.living)))


@referee_view
@action_view()
def hire(request: CampaignRequest, state: TableState) -> Action:
    form = CharacterForm(request.POST, request.viewer)
    fields = cleaned(form)
    form.refuse_unmeant_namesake(state.campaign, "Change the name, or tick “Another of that name”.")
    return roster.Hire(fields, rolls_scores="roll" in request.POST)
