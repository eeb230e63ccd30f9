"""What the Referee does to an entry."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.access import CampaignRequest, Viewer, referee_view
from campaigns.lib.errors import Refused
from campaigns.lib.submissions import cleaned
from campaigns.log import queries
from campaigns.log.fix_form import FixForm
from campaigns.models import Entry
from rules.engine.task import TaskRule
from tablescreen.table.actions import Action
from tablescreen.table.entries.applying import Apply
from tablescreen.table.entries.fix.fixable import complication
from tablescreen.table.entries.forecasts import fix_forecast, tool_forecasts
from tablescreen.table.entries.kinds.roll import roll_of
from tablescreen.table.entries.records import read
from tablescreen.table.entries.repairs import MakeRepairs, fixes
from tablescreen.table.entries.tools import TOOLS
from tablescreen.table.entries.undo import last_step
from tablescreen.table.entries.versions import changes
from tablescreen.table.forms import ComplicationForm, ToolForm
from tablescreen.table.log import state_for_a_page
from tablescreen.table.state import TableState
from tablescreen.table.views.acting import action_view


def _entry(viewer: Viewer, uuid: UUID) -> Entry:
    entry: Entry = get_object_or_404(queries.entries(viewer.campaign_side), uuid=uuid)
    return entry


def _what_the_tools_would_do(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    state = state_for_a_page(viewer.campaign, "characters", "clock", "running_timers")
    forecasts = tool_forecasts(state, _entry(viewer, uuid))
    return render(request, "log/forecasts.html", {"forecasts": forecasts})


@referee_view
@action_view(on_get=_what_the_tools_would_do)
def repair(request: CampaignRequest, state: TableState, uuid: UUID) -> Action:
    entry = _entry(request.viewer, uuid)
    if "complication" in request.POST:
        index = cleaned(ComplicationForm(request.POST))["complication"]
        return MakeRepairs(complication(state.campaign, entry, index))
    tool = cleaned(ToolForm(request.POST))["action"]
    if tool == "apply":
        return Apply(entry, roll_of(entry))
    return MakeRepairs(TOOLS[tool].repairs(entry))


def _what_undo_would_do(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    try:
        context = {"step": last_step(viewer)}
    except Refused:
        context = {}
    return render(request, "table/last_step.html", context)


@referee_view
@action_view(on_get=_what_undo_would_do)
def undo_last(request: CampaignRequest, state: TableState) -> Action:
    return last_step(request.viewer)


def _fix_form(viewer: Viewer, uuid: UUID, data: QueryDict | None) -> FixForm[Any]:
    entry = _entry(viewer, uuid)
    record = read(entry.body)
    if form := record.fix_form():
        return form(viewer.campaign, entry, record, data)
    raise Refused("That entry has nothing to fix. Void it instead.")


def _draw_fix(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    """The form or, given the form's fields, what Save would do."""
    form = _fix_form(viewer, uuid, request.GET or None)
    if "redraw" in request.GET:
        form.redraw()
    elif form.is_bound:
        forecasts = {"Save": fix_forecast(TableState(viewer.campaign), form)}
        return render(request, "log/forecasts.html", {"forecasts": forecasts})
    return render(request, "log/fix.html", {"entry": form.entry, "form": form})


@referee_view
@action_view(on_get=_draw_fix)
def fix(request: CampaignRequest, state: TableState, uuid: UUID) -> Action:
    return MakeRepairs(fixes(_fix_form(request.viewer, uuid, request.POST)))


@referee_view
@require_safe
def versions(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    entry = _entry(viewer, uuid)
    return render(request, "log/versions.html", {"entry": entry, "changes": changes(entry)})


@referee_view
@require_safe
def save_as_task(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    entry = _entry(viewer, uuid)
    record = roll_of(entry)
    method = record.roll.method
    one_off = (r.prospect.target for r in record.roll.results if r.prospect.one_off)
    procedure = method.procedure.aimed_at(next(one_off, None))
    rule = TaskRule(name=method.name, procedure=procedure, audience=entry.audience)
    query = urlencode({"start": rule.model_dump_json(exclude_defaults=True)})
    return redirect(f"{reverse('add-task', args=[viewer.campaign_side])}?{query}")
