from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns import access, once
from campaigns.forms import NewCampaignForm
from campaigns.models import Campaign
from tablescreen.site.founding import found_campaign, found_sample


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = access.signed_in(request)
    viewers = [access.own_view(member) for member in access.memberships(user.pk)]
    if user.is_guest and len(viewers) == 1:
        return redirect("table", viewers[0].door)
    viewers.sort(key=lambda viewer: viewer.campaign.archived)
    return render(request, "campaigns/home.html", {"viewers": viewers, "form": NewCampaignForm()})


def new_campaign(request: HttpRequest) -> HttpResponseBase:
    user = access.account_holder(request)
    form = NewCampaignForm(request.POST or None)
    if not form.is_valid():
        return render(request, "campaigns/new.html", {"form": form})

    def found() -> HttpResponse:
        return redirect("table", found_campaign(user, **form.cleaned_data).door)

    return once.act(request, found, once.PLAYER_LIMIT)


@require_POST
def sample_campaign(request: HttpRequest) -> HttpResponseBase:
    user = access.account_holder(request)
    return once.act(request, lambda: redirect("table", found_sample(user).door), once.PLAYER_LIMIT)


@login_not_required
@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    Campaign.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")
