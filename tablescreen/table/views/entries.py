"""What the Referee does to an entry."""

from urllib.parse import urlencode
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.access import Viewer, referee_view
from campaigns.lib.errors import Refused
from campaigns.lib.wording import listed
from campaigns.log import queries
from campaigns.log.idempotency import done
from campaigns.log.writer import writing
from campaigns.models import Entry
from rules.engine.task import TaskRule
from tablescreen.table.commands import shorthand
from tablescreen.table.entries import applying, repairs
from tablescreen.table.entries.fix.fixable import complication
from tablescreen.table.entries.fix.forms import FixForm
from tablescreen.table.entries.forecasts import fix_forecast, tool_forecasts
from tablescreen.table.entries.records import RollRecord, read
from tablescreen.table.entries.tools import TOOLS
from tablescreen.table.entries.undo import last_step
from tablescreen.table.entries.versions import changes
from tablescreen.table.state import TableState


def _entry(viewer: Viewer, uuid: UUID) -> Entry:
    entry: Entry = get_object_or_404(queries.entries(viewer.campaign_side), uuid=uuid)
    return entry


@referee_view
def repair(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    """A POST uses a tool. A GET says what each would change."""
    if request.method != "POST":
        forecasts = tool_forecasts(TableState(viewer.campaign), _entry(viewer, uuid))
        return render(request, "log/forecasts.html", {"forecasts": forecasts})
    with writing(viewer) as log:
        entry, state = _entry(viewer, uuid), TableState(log.campaign)
        action = request.POST.get("action", "")
        if index := request.POST.get("complication"):
            number = shorthand.number(index, "The result")
            repairs.carry_out(log, state, complication(log.campaign, entry, number))
        elif action == "apply":
            applying.apply(log, state, entry)
        elif action in TOOLS:
            repairs.carry_out(log, state, TOOLS[action].repairs(entry))
        else:
            raise Refused(f"The action must be {listed([*TOOLS, 'apply'], 'or')}.")
    return done()


@referee_view
def undo_last(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A GET says what a POST would undo."""
    if request.method != "POST":
        try:
            context = {"step": last_step(viewer)}
        except Refused:
            context = {}
        return render(request, "table/last_step.html", context)
    with writing(viewer) as log:
        last_step(viewer).take_back(log)
    return done()


@referee_view
def fix(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    """A GET gives the form or, with the form's fields, what Save would do."""
    if request.method != "POST":
        form = FixForm(viewer.campaign, _entry(viewer, uuid), request.GET or None)
        if "redraw" in request.GET:
            form.follow_the_task()
        elif form.is_bound:
            forecasts = {"Save": fix_forecast(TableState(viewer.campaign), form)}
            return render(request, "log/forecasts.html", {"forecasts": forecasts})
        return render(request, "log/fix.html", {"entry": form.entry, "form": form})
    with writing(viewer) as log:
        form = FixForm(log.campaign, _entry(viewer, uuid), request.POST)
        repairs.carry_out(log, TableState(log.campaign), form.repairs())
    return done()


@referee_view
@require_safe
def versions(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    entry = _entry(viewer, uuid)
    return render(request, "log/versions.html", {"entry": entry, "changes": changes(entry)})


@referee_view
@require_safe
def save_as_task(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    entry = _entry(viewer, uuid)
    record = read(entry.body)
    if not isinstance(record, RollRecord):
        raise Http404
    method = record.roll.method
    one_off = (r.prospect.target for r in record.roll.results if r.prospect.one_off)
    procedure = method.procedure.aimed_at(next(one_off, None))
    rule = TaskRule(name=method.name, procedure=procedure, audience=entry.audience)
    query = urlencode({"start": rule.model_dump_json(exclude_defaults=True)})
    return redirect(f"{reverse('add-task', args=[viewer.campaign_side])}?{query}")
