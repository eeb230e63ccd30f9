"""The editors. The same form saves a change or proposes it."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from pydantic import ValidationError

from campaigns.access import Viewer, member_view
from campaigns.lib.submissions import refusals_shown_on
from campaigns.log import queries
from campaigns.log.writer import Log
from campaigns.models import PublicEntry
from characters.modifiers import TABLE_NAMES, TABLES
from rules import comparing, library, proposals
from rules.describing import Rule, collisions, differences
from rules.engine.procedures.check import Check
from rules.engine.task import TaskRule
from rules.forms.editors import CampaignRulesForm, RuleForm, TaskForm
from rules.library import Subject, Why
from rules.merging import Merge
from rules.models import Task
from rules.open_roll import OpenRoll
from rules.past import classes_before
from rules.state import CampaignState
from rules.views.subjects import find_subject, page_of, version_in

CITABLE = 30


def _form(data: Any, state: CampaignState, shown: Rule, **initial: Any) -> RuleForm:
    if isinstance(shown, TaskRule):
        return TaskForm(data, state, shown, **initial)
    classes = state.classes
    if data:
        since = library.revisions_after(state.rulebook, version_in(data) or state.rulebook.version)
        classes = classes_before(state.campaign, since)
    return CampaignRulesForm(data, [known.name for known in classes], shown, **initial)


def _as_opened(subject: Subject, data: QueryDict) -> Rule:
    """A form is read against the rule that it showed, which may not be today's."""
    return library.rule_at(subject, version_in(data) or subject.version)


def _over_today(subject: Subject, form: RuleForm) -> Merge[Rule]:
    version = form.cleaned_data["version"] or subject.version
    since = library.revisions_after(subject, version)
    return library.carried_over(subject, library.rule_at(subject, version), form.rule, since)


def _citable(viewer: Viewer, subject: Subject | None) -> dict[str, tuple[PublicEntry, str]]:
    """From the players' log even for a Referee, since everyone reads a proposal."""
    rolls = queries.entries(viewer.players_side).filter(kind="open-roll", void=False)
    if isinstance(subject, Task):
        rolls = rolls.filter(mentions__subject=subject.uuid)
    return {
        str(entry.uuid): (entry, OpenRoll.model_validate(entry.body).summary()[:90])
        for entry in rolls[:CITABLE]
    }


def _starting_rule(request: HttpRequest, viewer: Viewer) -> TaskRule:
    with suppress(ValueError):
        uuid = UUID(request.GET.get("copy", ""))
        copied = get_object_or_404(viewer.campaign.tasks, uuid=uuid).rule
        return copied.but(name=f"{copied.name[:90]} (copy)", source="", house_rulings="")
    with suppress(ValidationError):
        return TaskRule.model_validate_json(request.GET.get("start", "")).but(source="")
    blank = TaskRule(name="New task", procedure=Check.plain())
    return blank.but(name="")


@member_view
def edit(
    request: HttpRequest, viewer: Viewer, uuid: UUID | None = None, *, is_new: bool = False
) -> HttpResponse:
    proposals.require_may_propose(viewer)
    state = CampaignState(viewer.campaign)
    subject = None if is_new else find_subject(viewer, uuid)
    shown = _as_opened(subject, request.POST) if subject else _starting_rule(request, viewer)
    version, citable = subject and subject.version, _citable(viewer, subject)
    form = _form(request.POST or None, state, shown, version=version)
    form.offer_citations(citable)
    meanwhile = None
    if form.is_valid():
        with refusals_shown_on(form):
            try:
                with Log.writing(viewer) as log:
                    current = None if is_new else find_subject(viewer, uuid)
                    return redirect(_save(request, log, current, form))
            except library.Stale:
                subject = find_subject(viewer, uuid)
                form, meanwhile = _caught_up(form, CampaignState(viewer.campaign), subject)
                form.offer_citations(citable)
                shown = form.rule
    before = subject.rule if subject else None
    context = {
        "form": form,
        "subject": subject,
        "meanwhile": meanwhile,
        "may_edit": library.may_edit(viewer),
        "tables": {TABLE_NAMES[key]: table for key, table in TABLES.items()},
        **comparing.comparison(state, before, getattr(form, "rule", before or shown), request.GET),
    }
    template = "task_form" if isinstance(shown, TaskRule) else "campaign_form"
    return render(request, f"rules/{template}.html", context)


def _save(request: HttpRequest, log: Log, subject: Subject | None, form: RuleForm) -> str:
    """Returns where to go next."""
    viewer, reason = log.viewer, form.cleaned_data["reason"]
    version = form.cleaned_data["version"] or 0
    if "propose" in request.POST or not library.may_edit(viewer):
        proposal = proposals.propose(log, subject, form.rule, reason, form.cited_entry, version)
        return reverse("proposal", args=[viewer.campaign_side, proposal.uuid])
    if subject:
        library.revise(log, subject, form.rule, Why(reason), version)
    else:
        assert isinstance(form.rule, TaskRule)
        subject = library.add_task(log, form.rule, Why(reason))
    if "table" in request.GET and isinstance(subject, Task):
        return f"{reverse('table', args=[viewer.campaign_side])}?task={subject.uuid}"
    return page_of(viewer, subject)


def _caught_up(
    form: RuleForm, state: CampaignState, subject: Subject
) -> tuple[RuleForm, dict[str, Any]]:
    """The user's changes on top of today's rule, unsaved, and what happened in between."""
    data, version = form.cleaned_data, form.cleaned_data["version"] or 0
    merged = _over_today(subject, form)
    kept = {"reason": data["reason"], "cited": data["cited"]}
    fresh = _form(None, state, merged.change_wins, version=subject.version, **kept)
    fresh.rule = merged.change_wins
    return fresh, {
        "revisions": library.revisions_after(subject, version),
        "changes": differences(library.rule_at(subject, version), subject.rule),
        "collisions": collisions(merged),
    }


@member_view
@require_safe
def preview(
    request: HttpRequest, viewer: Viewer, uuid: UUID | None = None, *, is_new: bool = False
) -> HttpResponse:
    state = CampaignState(viewer.campaign)
    subject = None if is_new else find_subject(viewer, uuid)
    data = request.GET.copy()
    data["name"] = data.get("name") or "A task"
    shown = _as_opened(subject, data) if subject else _starting_rule(request, viewer)
    form = _form(data, state, shown)
    if not form.is_valid():
        return render(request, "rules/comparison.html", {"faulty": form})
    if subject:
        after = _over_today(subject, form).change_wins
        context = comparing.comparison(state, subject.rule, after, request.GET)
    else:
        context = comparing.comparison(state, None, form.rule, request.GET)
    return render(request, "rules/comparison.html", context)
