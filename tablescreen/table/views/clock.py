from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import Viewer, referee_view
from campaigns.lib.submissions import cleaned
from campaigns.log.idempotency import done
from campaigns.log.writer import writing
from tablescreen.table import clock
from tablescreen.table.forms import ClockForm, MinutesForm, TimerForm
from tablescreen.table.state import TableState


@referee_view
@require_POST
def advance(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    with writing(viewer) as log:
        clock.advance_clock(log, cleaned(MinutesForm(request.POST))["minutes"])
    return done()


@referee_view
@require_POST
def set_to(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    data = cleaned(ClockForm(request.POST))
    with writing(viewer) as log:
        now, time = TableState(log.campaign).minute, data["time"]
        clock.set_clock(log, clock.clock_minute(now, data["day"], time.hour, time.minute))
    return done()


@referee_view
@require_POST
def end_fight(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    with writing(viewer) as log:
        clock.end_fight(log)
    return done()


@referee_view
@require_POST
def start_timer(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    with writing(viewer) as log:
        clock.start_timer(log, **cleaned(TimerForm(request.POST)))
    return done()


@referee_view
@require_POST
def stop_timer(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    with writing(viewer) as log:
        clock.stop_timer(log, uuid)
    return done()
