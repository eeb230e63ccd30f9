from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.access import Viewer, member_view, referee_view
from campaigns.downloads import as_download
from campaigns.log import writing
from campaigns.submissions import refusals_shown_on
from campaigns.wording import counted
from rules import packs
from rules.forms.packs import PackForm
from rules.pack_format import OPTIONAL_PACKS, shipped_pack
from rules.shelf import Shelf


@member_view
@require_safe
def export(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    text = packs.export_pack(Shelf(viewer.campaign)).text()
    response = HttpResponse(text, content_type="application/json")
    return as_download(response, [viewer.campaign.name, "rules"], "json")


@referee_view
def import_pack(request: HttpRequest, viewer: Viewer) -> HttpResponse:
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
            pack = form.chosen(others)
            context |= {"pack": pack, "steps": packs.steps(Shelf(viewer.campaign), pack)}
            if "import" in request.POST:
                with writing(viewer) as log:
                    taken = packs.import_pack(log, pack, set(request.POST.getlist("step")))
                messages.success(request, f"{pack.name}: {counted(taken, 'change')} made.")
                return redirect("rules", viewer.door)
    return render(request, "rules/packs.html", context)
