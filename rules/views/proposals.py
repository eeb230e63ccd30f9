from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns.access import Viewer, member_view
from campaigns.errors import Refused
from campaigns.log import writing
from campaigns.submissions import cleaned, refusals_shown_on
from rules import comparing, proposals
from rules.describing import differences
from rules.forms.comments import CommentForm
from rules.shelf import Shelf

DECISIONS = {
    "accept": proposals.accept,
    "decline": proposals.decline,
    "withdraw": proposals.withdraw,
}


@member_view
def proposal(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    found = get_object_or_404(viewer.campaign.proposals, uuid=uuid)
    form = CommentForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form), writing(viewer) as log:
            proposals.comment(log, found, form.cleaned_data["text"])
        if not form.errors:
            return redirect("proposal", viewer.door, uuid)
    context = {"proposal": found, "form": form, "may_propose": proposals.may_propose(viewer)}
    try:
        before, after = proposals.before_and_after(found)
        context |= comparing.comparison(Shelf(viewer.campaign), before, after)
        context |= {"changes": differences(before, after, in_full=True), "rule": after}
    except Refused as misfit:
        context["misfit"] = str(misfit)
    return render(request, "rules/proposal.html", context)


@member_view
@require_POST
def decide(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    decision = DECISIONS.get(request.POST.get("action", ""))
    if decision is None:
        raise Refused("The action must be accept, decline or withdraw.")
    with writing(viewer) as log:
        found = get_object_or_404(viewer.campaign.proposals, uuid=uuid)
        if request.POST.get("text", "").strip():
            proposals.comment(log, found, cleaned(CommentForm(request.POST))["text"])
        decision(log, found)
    if found.task and decision is proposals.accept:
        return redirect("task", viewer.door, found.task.uuid)
    return redirect("proposal", viewer.door, uuid)
