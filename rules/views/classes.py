from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns import limits
from campaigns.access import Viewer, referee_view
from campaigns.forms import CommaList, refusals_shown_on
from campaigns.log import writing
from characters.models import CharacterClass
from characters.sheet import Ability
from rules import class_bonuses
from rules.shelf import Shelf


class ClassForm(forms.Form):
    name = forms.RegexField(
        r"^[^/,]*$",
        max_length=limits.NAME_LENGTH,
        strip=True,
        error_messages={"invalid": "A slash or a comma would make it two classes."},
    )
    features = CommaList(
        required=False,
        max_length=1000,
        help_text="Words that a task can favour, with commas: Pick Locks, Turn Undead.",
    )
    favoured_on = forms.TypedMultipleChoiceField(
        label="Favoured on every Check of",
        choices=[(ability.value, ability.value) for ability in Ability],
        coerce=Ability,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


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
