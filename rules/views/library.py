"""The page of one rule, for anyone in the campaign to read."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import Viewer, member_view
from rules import comparing, library, proposals
from rules.describing import differences, facts, sentences
from rules.library import Subject
from rules.luck import past_results
from rules.models import Proposal, Task
from rules.state import CampaignState
from rules.views.subjects import find_subject


def rights(viewer: Viewer) -> dict[str, bool]:
    return {"may_edit": library.may_edit(viewer), "may_propose": proposals.may_propose(viewer)}


def _departures(subject: Subject) -> list[str]:
    """How the rule differs from its source."""
    return differences(library.source_of(subject), subject.rule)


def task_card(state: CampaignState, task: Task) -> dict[str, Any]:
    rule = task.rule
    return {
        "task": task,
        "rule": rule,
        "sentences": sentences(state, rule),
        "departures": _departures(task),
    }


def history(viewer: Viewer, subject: Subject) -> list[dict[str, Any]]:
    lines = []
    for revision in library.revisions(subject):
        changes, changed_class = library.changes_in(subject, revision), revision.changed_class
        if changed_class:
            may_revert = viewer.is_referee and changed_class.before is not None
        else:
            may_revert = library.may_edit(viewer) and bool(changes)
        lines.append({"revision": revision, "changes": changes, "may_revert": may_revert})
    return lines


@member_view
@require_safe
def subject(request: HttpRequest, viewer: Viewer, uuid: UUID | None = None) -> HttpResponse:
    return subject_page(request, viewer, find_subject(viewer, uuid))


def subject_page(
    request: HttpRequest, viewer: Viewer, shown: Subject, **context: Any
) -> HttpResponse:
    state = CampaignState(viewer.campaign)
    context |= {**rights(viewer), "subject": shown, "history": history(viewer, shown)}
    if isinstance(shown, Task):
        context |= {
            **task_card(state, shown),
            "shifts": comparing.shifts(state, None, shown.rule),
            "luck": past_results(viewer.campaign_side, shown),
            "open_proposals": shown.proposals.filter(state=Proposal.State.OPEN),
        }
        return render(request, "rules/task.html", context)
    context |= {
        "facts": {label: value for label, value in facts(shown.rule).items() if value},
        "departures": _departures(shown),
        "classes": state.classes,
    }
    return render(request, "rules/campaign.html", context)
