from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns import members
from campaigns.access import CampaignRequest, Viewer, referee_view
from campaigns.addresses import shareable_urls
from campaigns.errors import Refused
from campaigns.log import writing
from campaigns.models import Role
from campaigns.views.links import show_link

NEW_LINK = "new_phone_link"


@referee_view
@require_safe
def people(request: CampaignRequest, viewer: Viewer) -> HttpResponse:
    if not request.htmx and (link := request.session.pop(NEW_LINK, None)):
        name, path = link
        explanation = f"It signs a phone in as {name}. It works once, within a day."
        return show_link(request, path, f"A new phone for {name}", explanation)
    everyone = viewer.campaign.members.all()
    context = {
        "urls": shareable_urls(request, reverse("join", args=[viewer.campaign.invitation])),
        "members": everyone.prefetch_related("characters"),
        "with_accounts": set(everyone.filter(users__is_guest=False).values_list("pk", flat=True)),
    }
    return render(request, "campaigns/people.html", context)


@referee_view
@require_POST
def replace_invitation(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    with writing(viewer) as log:
        members.replace_invitation(log)
    messages.success(request, "The old link no longer works. Everyone who has joined stays.")
    return redirect("people", viewer.door)


@referee_view
@require_POST
def change_member(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    with writing(viewer) as log:
        member = get_object_or_404(viewer.campaign.members, uuid=uuid)
        match request.POST.get("action"):
            case "remove":
                members.remove_member(log, member)
            case "new-phone":
                request.session[NEW_LINK] = (member.name, members.new_phone_link(log, member))
            case "referee" | "player" as role:
                members.set_role(log, member, Role(role))
            case _:
                raise Refused("The action must be remove, new-phone, referee or player.")
    return redirect("people", viewer.door)
