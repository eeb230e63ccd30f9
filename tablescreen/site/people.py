"""The Invite page. It says who plays whom, which `campaigns` does not know."""

from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.access import CampaignRequest, Viewer, referee_view
from campaigns.lib.addresses import shareable_urls
from campaigns.models import User
from campaigns.views.links import show_link
from campaigns.views.people import NEW_LINK


@referee_view
@require_safe
def people(request: CampaignRequest, viewer: Viewer) -> HttpResponse:
    if not request.htmx and (link := request.session.pop(NEW_LINK, None)):
        name, path = link
        explanation = f"It signs a phone in as {name}. It works once, within a day."
        return show_link(request, path, f"A new phone for {name}", explanation)
    phones = Prefetch("users", User.objects.order_by("date_joined"))
    context = {
        "urls": shareable_urls(request, reverse("join", args=[viewer.campaign.invitation])),
        "members": viewer.campaign.members.prefetch_related("characters", phones),
    }
    return render(request, "site/people.html", context)
