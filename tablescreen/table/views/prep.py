from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import Viewer, referee_view
from campaigns.lib.errors import Refused
from campaigns.lib.paging import paged
from campaigns.lib.submissions import refusals_shown_on
from campaigns.log.writer import Log
from tablescreen.table import prep
from tablescreen.table.forms import PrepForm
from tablescreen.table.models import Prep
from tablescreen.table.screen.controls import Controls
from tablescreen.table.state import TableState


@referee_view
@require_safe
def listing(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    state = TableState(viewer.campaign)
    things = paged(viewer.campaign.prep.select_related("task"), prep.A_PAGE, "things", request.GET)
    context = {"things": things, "prepared": prep.survey(state, things.items), "state": state}
    return render(request, "table/prep.html", context)


def _back_to(viewer: Viewer, item: Prep) -> HttpResponse:
    address, number = reverse("prep", args=[viewer.campaign_side]), prep.page_number(item)
    return redirect(address if number == 1 else f"{address}?things={number}")


@referee_view
def add(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    state = TableState(viewer.campaign)
    order = Controls(state, request.GET).chosen()
    if order is None:
        return redirect("prep", viewer.campaign_side)
    task = state.task(order.task) if order.task else None
    rule = order.rule
    return _edit(
        request, viewer, Prep(task=task, procedure=rule.procedure.stored(), audience=rule.audience)
    )


@referee_view
def edit(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    return _edit(request, viewer, get_object_or_404(viewer.campaign.prep, uuid=uuid))


def _edit(request: HttpRequest, viewer: Viewer, item: Prep) -> HttpResponse:
    form = PrepForm(request.POST or None, item)
    if form.is_valid():
        with refusals_shown_on(form), Log.writing(viewer) as log:
            prep.save_prep(log, item, form.changes)
        if not form.errors:
            return _back_to(viewer, item)
    return render(request, "table/prep_form.html", {"form": form, "item": item})


@referee_view
@require_POST
def arrange(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    with Log.writing(viewer) as log:
        item = get_object_or_404(log.campaign.prep, uuid=uuid)
        match request.POST.get("action"):
            case "up" | "down" as direction:
                prep.move_prep(log, item, up=direction == "up")
            case "remove":
                prep.remove_prep(log, item)
            case _:
                raise Refused("The action must be up, down or remove.")
    return _back_to(viewer, item)
