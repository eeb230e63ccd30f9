from copy import copy

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import lifecycle
from campaigns.access import Viewer, referee_view
from campaigns.forms import RetireForm, SettingsForm
from campaigns.lib.submissions import cleaned, refusals_shown_on
from campaigns.log.writer import Log


@referee_view
def settings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = SettingsForm(request.POST or None, instance=copy(viewer.campaign))
    if form.is_valid():
        with refusals_shown_on(form), Log.writing(viewer) as log:
            lifecycle.change_settings(log, **form.changes)
        if not form.errors:
            messages.success(request, "Settings saved.")
            return redirect("settings", viewer.campaign_side)
    return render(request, "campaigns/settings.html", {"form": form})


@referee_view
@require_POST
def set_retired(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    retired = cleaned(RetireForm(request.POST))["retired"] == "yes"
    with Log.writing(viewer, even_if_retired=True) as log:
        lifecycle.change_settings(log, retired=retired)
    return redirect("settings", viewer.campaign_side)
