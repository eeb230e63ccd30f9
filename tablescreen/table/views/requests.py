"""Asking the phones for a roll, answering, and calling it off."""

from urllib.parse import quote
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import Viewer, member_view, referee_view
from campaigns.log import writing
from campaigns.once import done
from tablescreen.table import requests, shorthand
from tablescreen.table.desk_form import DeskForm
from tablescreen.table.records import read
from tablescreen.table.scene import Scene

LONGEST_TOLD = 250


@referee_view
@require_POST
def ask(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    with writing(viewer) as log:
        scene = Scene(log.campaign)
        requests.ask_phones(log, scene, DeskForm(scene, request.POST).order())
    return done()


@member_view
@require_POST
def answer(request: HttpRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    with writing(viewer) as log:
        entry = requests.answer(log, uuid, shorthand.real_die(request.POST.get("face", "")))
    response = done()
    if entry.public:
        # For a phone that is on a page without the log.
        response["Log-Told"] = quote(read(entry.public.body).headline()[:LONGEST_TOLD])
    return response


@referee_view
@require_POST
def answer_all(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    with writing(viewer) as log:
        requests.answer_all(log)
    return done()


@referee_view
@require_POST
def cancel(request: HttpRequest, viewer: Viewer, **which: UUID) -> HttpResponse:
    with writing(viewer) as log:
        requests.cancel(log, **which)
    return done()
