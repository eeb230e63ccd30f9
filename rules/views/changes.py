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
from rules.library import Subject, Why
from rules.merging import Collision
from rules.models import Task
from rules.state import RulesLog
from rules.views.library import subject_page
from rules.views.subjects import answer_in, find_subject, page_of, version_in


@member_view
def change(request: HttpRequest, viewer: Viewer, uuid: UUID | None = None) -> HttpResponse:
    """A refusal shows on the rule's own page, which then refreshes itself from this address."""
    try:
        if request.method == "POST":
            with RulesLog.writing(viewer) as log:
                library.require_may_edit(viewer)
                _change(log, find_subject(viewer, uuid), request.POST)
    except TooFast:
        raise
    except Refused as refusal:
        context: dict[str, Any] = {"refusal": refusal, "version": version_in(request.POST)}
        if isinstance(refusal, Collision):
            merge = refusal.merge
            context |= {"collisions": collisions(merge), "fits_in_part": merge.fits_in_part}
        page = subject_page(request, viewer, find_subject(viewer, uuid), **context)
        page.status_code = HTTPStatus.UNPROCESSABLE_ENTITY
        return page
    return redirect(page_of(viewer, find_subject(viewer, uuid)))


def _change(log: RulesLog, subject: Subject, data: QueryDict) -> None:
    match data.get("action"), subject:
        case "retire" | "restore" as action, Task() as task:
            library.set_retired(log, task, Why(), retired=action == "retire")
        case "reset", _:
            library.reset(log, subject, version_in(data))
        case "revert", _:
            revision = get_object_or_404(library.revisions(subject), version=version_in(data))
            if revision.changed_class:
                classes.revert(log, revision.changed_class, answer_in(data, subject))
            else:
                library.revert(log, subject, revision, answer_in(data, subject))
        case _:
            raise Refused("The action must be retire, restore, reset or revert.")
