from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.access import Viewer, member_view
from campaigns.lib.errors import Refused, TooFast
from campaigns.lib.submissions import cleaned, refusals_shown_on
from campaigns.log.writer import Log
from rules import proposals
from rules.describing import collisions, differences
from rules.forms.comments import CommentForm
from rules.models import Proposal, SubjectKind
from rules.state import CampaignState
from rules.views.campaign_pages import CampaignPages
from rules.views.subjects import Pages, answer_in
from rules.views.task_pages import TaskPages

PAGES: dict[str, Pages] = {SubjectKind.TASK: TaskPages(), SubjectKind.CAMPAIGN: CampaignPages()}


@member_view
def proposal(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    found = _find(viewer, uuid)
    form = CommentForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form), Log.writing(viewer) as log:
            proposals.comment(log, found, form.cleaned_data["text"])
        if not form.errors:
            return redirect("proposal", viewer.campaign_side, uuid)
    return _page(request, viewer, found, form)


@member_view
def decide(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    """A refusal shows on the proposal's page, which then refreshes itself from this address."""
    if request.method != "POST":
        return redirect("proposal", viewer.campaign_side, _find(viewer, uuid).uuid)
    try:
        with Log.writing(viewer) as log:
            found = _find(viewer, uuid)
            _decide(log, found, request.POST)
    except TooFast:
        raise
    except Refused as refusal:
        form = CommentForm(initial={"text": request.POST.get("text")})
        page = _page(request, viewer, _find(viewer, uuid), form, refusal=refusal)
        page.status_code = HTTPStatus.UNPROCESSABLE_ENTITY
        return page
    if found.task and found.state == Proposal.State.ACCEPTED:
        return redirect("task", viewer.campaign_side, found.task.uuid)
    return redirect("proposal", viewer.campaign_side, uuid)


def _find(viewer: Viewer, uuid: UUID) -> Proposal:
    return get_object_or_404(viewer.campaign.proposals, uuid=uuid)


def _decide(log: Log, found: Proposal, data: QueryDict) -> None:
    if data.get("text", "").strip():
        proposals.comment(log, found, cleaned(CommentForm(data))["text"])
    # A button sends one field, and those that answer a collision all accept.
    match "accept" if "keep" in data else data.get("action"):
        case "accept":
            proposals.accept(log, found, answer_in(data, proposals.subject_of(found)))
        case "decline":
            proposals.decline(log, found)
        case "withdraw":
            proposals.withdraw(log, found)
        case _:
            raise Refused("The action must be accept, decline or withdraw.")


def _page(
    request: HttpRequest, viewer: Viewer, found: Proposal, form: CommentForm, **context: Any
) -> HttpResponse:
    before, after = proposals.before_and_after(found)
    if found.is_open and (subject := proposals.subject_of(found)):
        merged = proposals.laid_over(subject, found)
        before, after = subject.rule, merged.change_wins
        context |= {
            "subject": subject,
            "collisions": collisions(merged),
            "fits_in_part": merged.fits_in_part,
        }
    context |= {
        "proposal": found,
        "form": form,
        "may_propose": proposals.may_propose(viewer),
        "changes": differences(before, after, in_full=True),
        "changes_nothing": before == after,
        **PAGES[found.subject].comparison(
            CampaignState(viewer.campaign),
            *proposals.for_todays_party(found, before, after),
            request.GET,
        ),
    }
    return render(request, "rules/proposal.html", context)
