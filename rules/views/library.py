"""The library, for anyone in the campaign to read."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaigns import reading
from campaigns.access import Viewer, member_view
from campaigns.wording import folded
from rules import comparing, library, proposals
from rules.describing import differences, facts, sentences
from rules.library import Subject
from rules.luck import past_results
from rules.models import Proposal, Task
from rules.shelf import Shelf


def _rights(viewer: Viewer) -> dict[str, bool]:
    return {"may_edit": library.may_edit(viewer), "may_propose": proposals.may_propose(viewer)}


def _departures(subject: Subject) -> list[str]:
    """How the rule differs from its source."""
    source = library.as_rule(subject, subject.original) if subject.original else None
    return differences(source, subject.rule)


def _card(shelf: Shelf, task: Task) -> dict[str, Any]:
    rule = task.rule
    return {
        "task": task,
        "rule": rule,
        "sentences": sentences(shelf, rule),
        "departures": _departures(task),
    }


def _history(subject: Subject) -> list[dict[str, Any]]:
    return [
        {
            "revision": revision,
            "changes": differences(
                library.as_rule(subject, revision.before) if revision.before else None,
                library.as_rule(subject, revision.after),
            ),
        }
        for revision in library.revisions(subject)
    ]


@member_view
@require_safe
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    shelf = Shelf(viewer.campaign)
    search = request.GET.get("q", "")
    cards = []
    for task in sorted(shelf.all_tasks, key=lambda task: task.retired):
        card, rule = _card(shelf, task), task.rule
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
        **_rights(viewer),
    }
    if viewer.is_referee:
        context["flagged"] = reading.page(
            viewer.door, reading.entries(viewer.door).filter(flagged=True)
        )
    return render(request, "rules/index.html", context)


@member_view
@require_safe
def task(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    shelf = Shelf(viewer.campaign)
    found = get_object_or_404(viewer.campaign.tasks, uuid=uuid)
    context = {
        **_card(shelf, found),
        **_rights(viewer),
        "subject": found,
        "shifts": comparing.shifts(shelf, None, found.rule),
        "luck": past_results(viewer.door, found),
        "history": _history(found),
        "open_proposals": found.proposals.filter(state=Proposal.State.OPEN),
    }
    return render(request, "rules/task.html", context)


@member_view
@require_safe
def campaign_rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    shelf = Shelf(viewer.campaign)
    context = {
        **_rights(viewer),
        "subject": shelf.rulebook,
        "facts": {label: value for label, value in facts(shelf.rules).items() if value},
        "departures": _departures(shelf.rulebook),
        "history": _history(shelf.rulebook),
        "classes": shelf.classes,
    }
    return render(request, "rules/campaign.html", context)


@member_view
@require_safe
def grid(request: HttpRequest, viewer: Viewer, template: str) -> HttpResponse:
    shelf = Shelf(viewer.campaign)
    context = {"rows": comparing.grid(shelf), "shelf": shelf, "is_crowded": len(shelf.living) > 9}
    return render(request, template, context)
