"""Asking the phones for a roll, answering, and calling it off."""

from urllib.parse import quote
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import Viewer, member_view, referee_view
from campaigns.log.idempotency import done
from campaigns.log.writer import writing
from tablescreen.table.commands import shorthand
from tablescreen.table.rolls import roll_requests
from tablescreen.table.screen.controls import Controls
from tablescreen.table.state import TableState


@referee_view
@require_POST
def ask(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    with writing(viewer) as log:
        state = TableState(log.campaign)
        roll_requests.ask_phones(log, state, Controls(state, request.POST).order())
    return done()


@member_view
@require_POST
def answer(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    with writing(viewer) as log:
        answered = roll_requests.answer(log, uuid, shorthand.real_die(request.POST.get("face", "")))
    response = done()
    # For when the top of the log will not show it. Proxies refuse a header past 4 KB.
    response["Log-Told"] = quote(answered.verdict[:250])
    if answered.is_late:
        response["Log-Late"] = "yes"
    return response


@referee_view
@require_POST
def answer_all(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    faces = map(shorthand.real_die, request.POST.getlist("face"))
    with writing(viewer) as log:
        roll_requests.answer_all(
            log, dict(zip(request.POST.getlist("request"), faces, strict=False))
        )
    return done()


@referee_view
@require_POST
def cancel(request: HttpRequest, viewer: Viewer, **which: UUID) -> HttpResponse:
    with writing(viewer) as log:
        roll_requests.cancel(log, **which)
    return done()
