"""The pages that list the whole library: its index, the party's odds and the printable sheet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import Viewer, member_view
from campaigns.lib.wording import folded
from campaigns.log import queries
from rules import comparing
from rules.models import Proposal
from rules.state import CampaignState
from rules.views.library import rights, task_card


@member_view
@require_safe
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    state = CampaignState(viewer.campaign)
    search = request.GET.get("q", "")
    cards = []
    for task in sorted(state.all_tasks, key=lambda task: task.retired):
        card, rule = task_card(state, task), task.rule
        ability = rule.ability.full_name if rule.ability else ""
        text = folded(" ".join((rule.name, rule.text, ability, rule.source, *card["sentences"])))
        if all(word in text for word in folded(search).split()):
            cards.append(card)
    everything = viewer.campaign.proposals.all()
    context = {
        "cards": cards,
        "search": search,
        "open_proposals": everything.filter(state=Proposal.State.OPEN),
        "decided_proposals": everything.exclude(state=Proposal.State.OPEN),
        **rights(viewer),
    }
    if viewer.is_referee:
        context["flagged"] = queries.page(
            viewer.campaign_side, queries.entries(viewer.campaign_side).filter(flagged=True)
        )
    return render(request, "rules/index.html", context)


@member_view
@require_safe
def grid(request: HttpRequest, viewer: Viewer, template: str) -> HttpResponse:
    state = CampaignState(viewer.campaign)
    context = {"rows": comparing.grid(state), "state": state, "is_crowded": len(state.living) > 9}
    return render(request, template, context)
