"""What the Referee does to an entry."""

from urllib.parse import urlencode
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns import reading
from campaigns.access import Viewer, referee_view
from campaigns.errors import Refused
from campaigns.log import writing
from campaigns.models import Entry
from campaigns.once import done
from campaigns.wording import listed
from rules.engine.task import TaskRule, aimed_at
from tablescreen.table import repairs, shorthand
from tablescreen.table.fix_forms import FixForm
from tablescreen.table.records import RollRecord, read
from tablescreen.table.scene import Scene
from tablescreen.table.tools import TOOLS
from tablescreen.table.undoing import last_step


def _entry(viewer: Viewer, uuid: UUID) -> Entry:
    entry: Entry = get_object_or_404(reading.entries(viewer.door), uuid=uuid)
    return entry


@referee_view
@require_POST
def repair(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    with writing(viewer) as log:
        entry = _entry(viewer, uuid)
        if index := request.POST.get("complication"):
            repairs.complicate(log, entry, shorthand.number(index, "The result"))
        elif tool := TOOLS.get(request.POST.get("action", "")):
            tool.use(log, entry)
        else:
            raise Refused(f"The action must be {listed(TOOLS, 'or')}.")
    return done()


@referee_view
@require_POST
def undo_last(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    with writing(viewer) as log:
        _, take_back = last_step(viewer)
        take_back(log)
    return done()


@referee_view
def fix(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    if request.method != "POST":
        entry = _entry(viewer, uuid)
        form = FixForm(Scene(viewer.campaign), entry)
        return render(request, "log/fix.html", {"entry": entry, "form": form})
    with writing(viewer) as log:
        entry = _entry(viewer, uuid)
        repairs.fix(log, entry, *FixForm(Scene(log.campaign), entry, request.POST).fixed())
    return done()


@referee_view
@require_safe
def versions(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    entry = _entry(viewer, uuid)
    context = {"entry": entry, "versions": entry.versions.order_by("-change")}
    return render(request, "log/versions.html", context)


@referee_view
@require_safe
def save_as_task(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    entry = _entry(viewer, uuid)
    record = read(entry.body)
    if not isinstance(record, RollRecord):
        raise Http404
    method = record.roll.method
    one_off = (r.prospect.target for r in record.roll.results if r.prospect.one_off)
    procedure = aimed_at(method.procedure, next(one_off, None))
    rule = TaskRule(name=method.name, procedure=procedure, audience=entry.audience)
    query = urlencode({"start": rule.model_dump_json(exclude_defaults=True)})
    return redirect(f"{reverse('add-task', args=[viewer.door])}?{query}")
