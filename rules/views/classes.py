from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.access import Viewer, referee_view
from campaigns.log import writing
from campaigns.submissions import refusals_shown_on
from characters.models import CharacterClass
from rules import class_bonuses
from rules.forms.classes import ClassForm
from rules.shelf import Shelf


@referee_view
def edit(request: HttpRequest, viewer: Viewer, uuid: UUID | None = None) -> HttpResponse:
    edited = get_object_or_404(viewer.campaign.classes, uuid=uuid) if uuid else CharacterClass()
    favoured_on = class_bonuses.favoured_on(Shelf(viewer.campaign).rules, edited.name)
    initial = {"name": edited.name, "features": edited.features, "favoured_on": list(favoured_on)}
    form = ClassForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_shown_on(form), writing(viewer) as log:
            if uuid:
                edited = get_object_or_404(log.campaign.classes, uuid=uuid)
            if "remove" in request.POST and uuid:
                class_bonuses.remove_class(log, edited)
            else:
                class_bonuses.save_class(log, edited, **form.cleaned_data)
        if not form.errors:
            return redirect("campaign-rules", viewer.door)
    return render(request, "rules/class_form.html", {"form": form, "is_new": uuid is None})
