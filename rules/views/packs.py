from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.access import Viewer, member_view, referee_view
from campaigns.downloads import as_download
from campaigns.errors import Refused
from campaigns.forms import refusals_shown_on
from campaigns.log import writing
from campaigns.uploads import Upload, decoded
from campaigns.wording import counted
from rules import packs
from rules.pack_format import OPTIONAL_PACKS, Pack, read_pack, shipped_pack
from rules.shelf import Shelf


class PackForm(forms.Form):
    file = Upload(label="Rule pack", accept=".json,application/json", required=False)
    source = forms.CharField(required=False)
    pack = forms.CharField(required=False, widget=forms.HiddenInput)


@member_view
@require_safe
def export(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    text = packs.export_pack(Shelf(viewer.campaign)).text()
    response = HttpResponse(text, content_type="application/json")
    return as_download(response, [viewer.campaign.name, "rules"], "json")


@referee_view
def bring_in(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    memberships = access.memberships(request.user.pk).exclude(campaign=viewer.campaign)
    others = {str(member.campaign_id): member.campaign for member in memberships}
    form = PackForm(request.POST or None, request.FILES or None)
    context: dict[str, Any] = {
        "form": form,
        "others": others,
        "shipped": {name: shipped_pack(name) for name in OPTIONAL_PACKS},
    }
    if form.is_valid():
        with refusals_shown_on(form):
            pack = _chosen_pack(form.cleaned_data, others)
            context |= {"pack": pack, "steps": packs.steps(Shelf(viewer.campaign), pack)}
            if "import" in request.POST:
                with writing(viewer) as log:
                    taken = packs.import_pack(log, pack, set(request.POST.getlist("step")))
                messages.success(request, f"{pack.name}: {counted(taken, 'change')} made.")
                return redirect("rules", viewer.door)
    return render(request, "rules/packs.html", context)


def _chosen_pack(data: dict[str, Any], others: dict[str, Any]) -> Pack:
    if data["source"] in OPTIONAL_PACKS:
        return shipped_pack(data["source"])
    if data["source"] in others:
        return packs.export_pack(Shelf(others[data["source"]]))
    if data["file"]:
        return read_pack(decoded(data["file"].read()))
    if data["pack"]:
        return read_pack(data["pack"])
    raise Refused("Choose a file first.")
