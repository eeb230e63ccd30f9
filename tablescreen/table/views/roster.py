from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaigns.access import Viewer, member_view, referee_view
from campaigns.forms import cleaned
from campaigns.log import writing
from campaigns.once import done
from characters import sheets
from characters.forms import CharacterForm
from characters.models import Status
from tablescreen.table import roster, shorthand

NOBODY = "nobody"


class AdjustForm(forms.Form):
    hit_points = forms.CharField(required=False, max_length=20)
    level = forms.IntegerField(label="Level", required=False)
    status = forms.ChoiceField(choices=Status.choices, required=False)
    player = forms.CharField(required=False)

    def clean_player(self) -> UUID | str:
        text = self.cleaned_data["player"]
        return text if text in ("", NOBODY) else forms.UUIDField().clean(text)  # type: ignore[no-any-return]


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
        character = get_object_or_404(log.campaign.characters, uuid=uuid)
        sheets.require_may_edit(viewer, character)
        data = cleaned(AdjustForm(request.POST))
        if data["hit_points"]:
            amount, relative = shorthand.hit_points("".join(shorthand.words_of(data["hit_points"])))
            roster.change_hit_points(log, character, amount, relative=relative)
        if data["level"] is not None:
            roster.set_level(log, character, data["level"])
        if data["status"]:
            roster.set_status(log, character, Status(data["status"]))
        if player := data["player"]:
            member = (
                None if player == NOBODY else get_object_or_404(log.campaign.members, uuid=player)
            )
            sheets.hand_over(log, character, member)
    return done()


@referee_view
@require_POST
def hire(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    fields = cleaned(CharacterForm(request.POST, viewer))
    with writing(viewer) as log:
        roster.add_hireling(log, fields, roll_scores="roll" in request.POST)
    return done()
