"""The table screen's Dungeon tab."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import CampaignRequest, Viewer, referee_view
from campaigns.lib.errors import Refused
from campaigns.lib.submissions import cleaned
from tablescreen.table.actions import Action
from tablescreen.table.dungeon.actions import EnterRoom, MarkFeature, SwitchChecks
from tablescreen.table.dungeon.outline import RoomOutline
from tablescreen.table.dungeon.room_names import room_named, rooms_about
from tablescreen.table.forms import ChecksForm, MarkForm, RoomForm
from tablescreen.table.log import state_for_a_page
from tablescreen.table.screen.room import RoomShown
from tablescreen.table.state import TableState
from tablescreen.table.views.acting import action_view

MOST_LISTED = 40


def _list_rooms(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    state = state_for_a_page(viewer.campaign, "dungeon", "last_move")
    typed = cleaned(RoomForm(request.GET))["find"]
    found = rooms_about(state, typed) if typed or not state.room else []
    context = {"rooms": found[:MOST_LISTED], "more": len(found[MOST_LISTED:]), "typed": typed}
    return render(request, "table/rooms.html", {**context, "ahead": _to_read(state, typed, found)})


def _to_read(state: TableState, typed: str, found: list[RoomOutline]) -> RoomShown | None:
    """The one room that the words mean, so that reading ahead moves nobody."""
    with suppress(Refused):
        return RoomShown(state, room_named(state, typed))
    return RoomShown(state, found[0]) if typed and len(found) == 1 else None


@referee_view
@action_view(on_get=_list_rooms, then="table")
def enter(request: CampaignRequest, state: TableState) -> Action:
    data = cleaned(RoomForm(request.POST))
    if data["room"] is None:
        return EnterRoom(room_named(state, data["find"]) if data["find"] else None)
    if room := state.outline.room(data["room"]):
        return EnterRoom(room)
    raise Refused("That room is not in the current dungeon's key.")


@referee_view
@action_view()
def mark(request: CampaignRequest, state: TableState) -> Action:
    data = cleaned(MarkForm(request.POST))
    if spot := state.outline.spots.get(data["step"]):
        return MarkFeature(spot.feature, None if data["sprung"] else spot.step, data["done"])
    raise Refused("That feature is no longer in the key.")


@referee_view
@action_view()
def switch_checks(request: CampaignRequest, state: TableState) -> Action:
    return SwitchChecks(cleaned(ChecksForm(request.POST))["checks"])
