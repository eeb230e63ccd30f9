from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaigns.access import Viewer, member_view, referee_view
from campaigns.lib.submissions import cleaned
from campaigns.log.idempotency import done
from campaigns.log.writer import writing
from characters import editing
from characters.forms import CharacterForm
from characters.models import Status
from tablescreen.table import roster
from tablescreen.table.commands import shorthand
from tablescreen.table.forms import AdjustForm
from tablescreen.table.state import TableState


@member_view
def adjust(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    """Whichever of hit points, level, status and player is given. A player may give the first."""
    if request.method != "POST":
        viewer.require_referee()
        character = get_object_or_404(viewer.campaign.characters, uuid=uuid)
        return render(
            request, "table/adjust.html", {"character": character, "statuses": list(Status)}
        )
    with writing(viewer) as log:
        state = TableState(log.campaign)
        character = state.character(get_object_or_404(log.campaign.characters, uuid=uuid).uuid)
        editing.require_may_edit(viewer, character)
        form = AdjustForm(request.POST, log.campaign.members.all())
        data = cleaned(form)
        if data["hit_points"]:
            amount, relative = shorthand.hit_points("".join(shorthand.words_of(data["hit_points"])))
            roster.change_hit_points(log, state, character, amount, relative=relative)
        if data["level"] is not None:
            roster.set_level(log, state, character, data["level"])
        if data["status"]:
            roster.set_status(log, state, character, Status(data["status"]))
        if data["player"]:
            editing.hand_over(log, character, form.players[data["player"]])
    return done()


@referee_view
@require_POST
def hire(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    fields = cleaned(CharacterForm(request.POST, viewer))
    with writing(viewer) as log:
        roster.add_hireling(log, fields, roll_scores="roll" in request.POST)
    return done()
