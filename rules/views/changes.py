"""The buttons that change a rule without its editor."""

from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect

from campaigns.access import Viewer, member_view
from campaigns.lib.errors import Refused, TooFast
from rules import classes, library
from rules.describing import collisions
from rules.merging import Collision
from rules.models import Subject
from rules.state import RulesLog
from rules.views.library import subject_page
from rules.views.subjects import Pages, answer_in, version_in


@member_view
def change(
    request: HttpRequest, viewer: Viewer, pages: Pages, uuid: UUID | None = None
) -> HttpResponse:
    """A refusal shows on the rule's own page, which then refreshes itself from this address."""
    try:
        if request.method == "POST":
            with RulesLog.writing(viewer) as log:
                library.require_may_edit(viewer)
                _change(log, pages, pages.find(viewer, uuid), request.POST)
    except TooFast:
        raise
    except Refused as refusal:
        context: dict[str, Any] = {"refusal": refusal, "version": version_in(request.POST)}
        if isinstance(refusal, Collision):
            merge = refusal.merge
            context |= {"collisions": collisions(merge), "fits_in_part": merge.fits_in_part}
        page = subject_page(request, viewer, pages, pages.find(viewer, uuid), **context)
        page.status_code = HTTPStatus.UNPROCESSABLE_ENTITY
        return page
    return redirect(pages.find(viewer, uuid).url(viewer.campaign_side))


def _change(log: RulesLog, pages: Pages, subject: Subject, data: QueryDict) -> None:
    match data.get("action"):
        case "reset":
            library.reset(log, subject, version_in(data))
        case "revert":
            revision = get_object_or_404(library.revisions(subject), version=version_in(data))
            if revision.changed_class:
                classes.revert(log, revision.changed_class, answer_in(data, subject))
            else:
                library.revert(log, subject, revision, answer_in(data, subject))
        case action:
            pages.act(log, subject, action)
