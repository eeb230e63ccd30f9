"""The buttons that change a rule without its editor."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaigns.access import Viewer, member_view
from campaigns.errors import Refused
from campaigns.log import writing
from rules import library
from rules.library import Why
from rules.models import Task
from rules.views.subjects import find_subject, page_of


@member_view
@require_POST
def change(request: HttpRequest, viewer: Viewer, uuid: UUID | None = None) -> HttpResponse:
    with writing(viewer) as log:
        library.require_may_edit(viewer)
        subject = find_subject(viewer, uuid)
        match request.POST.get("action"), subject:
            case "retire" | "restore" as action, Task() as task:
                library.set_retired(log, task, Why(), retired=action == "retire")
            case "reset", _:
                library.reset(log, subject, _version(request))
            case "revert", _:
                revision = get_object_or_404(library.revisions(subject), version=_version(request))
                library.revert(log, subject, revision)
            case _:
                raise Refused("The action must be retire, restore, reset or revert.")
    return redirect(page_of(viewer, subject))


def _version(request: HttpRequest) -> int:
    text = request.POST.get("version", "")
    return int(text) if text.isdecimal() and len(text) < 10 else 0
