from collections.abc import Callable

from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.forms import NewCampaignForm
from campaigns.log import idempotency
from campaigns.models import Campaign
from tablescreen.site.new_campaign import start_campaign, start_sample


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = access.signed_in(request)
    viewers = [access.own_view(member) for member in access.memberships(user.pk)]
    if user.is_guest and len(viewers) == 1:
        return redirect(user.front_page, viewers[0].campaign_side)
    viewers.sort(key=lambda viewer: viewer.campaign.retired)
    return render(request, "campaigns/home.html", {"viewers": viewers, "form": NewCampaignForm()})


def new_campaign(request: HttpRequest) -> HttpResponseBase:
    user = access.account_holder(request)
    form = NewCampaignForm(request.POST or None)
    if not form.is_valid():
        return render(request, "campaigns/new.html", {"form": form})
    return _start_once(request, lambda: start_campaign(user, **form.cleaned_data))


@require_POST
def sample_campaign(request: HttpRequest) -> HttpResponseBase:
    user = access.account_holder(request)
    return _start_once(request, lambda: start_sample(user))


def _start_once(request: HttpRequest, start: Callable[[], access.Viewer]) -> HttpResponseBase:
    @transaction.atomic
    def view(action_key: idempotency.ActionKey) -> HttpResponse:
        action_key.spend()
        return redirect("table", start().campaign_side)

    return idempotency.act(request, view, idempotency.PLAYER_LIMIT)


@login_not_required
@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    Campaign.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")
