"""The Referee's screen, and the actions of its panel and its Command box."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import CampaignRequest, Viewer, member_view, referee_view
from campaigns.audience import Audience
from campaigns.lib.errors import Refused
from campaigns.lib.submissions import cleaned
from campaigns.log import queries
from campaigns.log.idempotency import done
from campaigns.log.writer import writing
from campaigns.models import GameSession
from characters.models import SCORE_FIELDS
from characters.sheet import Ability
from rules.engine.campaign_rules import TURN_MINUTES
from rules.engine.dice import parse_dice
from tablescreen.table import clock, prep
from tablescreen.table.commands import parsing, shorthand
from tablescreen.table.forms import DiceForm, NoteForm
from tablescreen.table.rolls import roll_requests, rolling
from tablescreen.table.screen.controls import Controls
from tablescreen.table.screen.last_time import last_time
from tablescreen.table.screen.panel import RULINGS, Panel
from tablescreen.table.state import TableState


@member_view
@require_safe
def table(request: CampaignRequest, viewer: Viewer) -> HttpResponse:
    """For htmx, only the parts that change with the controls. The log comes as news."""
    context: dict[str, Any] = (
        {} if request.htmx else {"latest": queries.latest(viewer.campaign_side)}
    )
    if not viewer.is_referee:
        return render(request, "phone/log.html", context)
    state = TableState(viewer.campaign)
    sessions = GameSession.objects.filter(campaign=viewer.campaign)
    session = sessions.filter(ended=None).first() or sessions.order_by("ended").last()
    context |= {
        "state": state,
        "example": parsing.example(state),
        "panel": Panel(state, request.GET),
        "requests": roll_requests.odds_texts(state),
        "prepared": prep.survey(state, prep.on_the_screen(state, request.GET.get("task", ""))),
        "session": session,
        "last_time": last_time(state, session),
        "modifier_steps": ("-4", "-2", "-1", "+1", "+2", "+4"),
        "lights": clock.light_turns(state.rules),
        "turn_minutes": TURN_MINUTES,
        "abilities": list(Ability),
        "score_fields": SCORE_FIELDS,
        "audiences": list(Audience),
        "rulings": RULINGS,
    }
    return render(request, "table/parts.html" if request.htmx else "table/screen.html", context)


@referee_view
@require_POST
def roll(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    with writing(viewer) as log:
        state = TableState(log.campaign)
        rolling.make_roll(log, state, Controls(state, request.POST).order())
    return done()


@referee_view
@require_POST
def command(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    with writing(viewer) as log:
        parsing.understand(request.POST.get("command", ""), viewer, request.POST).run(log)
    return done()


@referee_view
@require_safe
def preview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context: dict[str, Any] = {}
    if text := request.GET.get("command", "").strip():
        try:
            context["command"] = parsing.understand(text, viewer, request.GET)
        except Refused as refusal:
            context["problem"] = (
                "Enter lists the commands." if text.lower() in ("?", "help") else str(refusal)
            )
    return render(request, "table/preview.html", context)


@member_view
@require_POST
def dice(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    with writing(viewer) as log:
        rolling.require_may_roll(log)
        data = cleaned(DiceForm(request.POST))
        audience = Audience(data["audience"] or Audience.EVERYTHING)
        rolling.roll_dice(
            log, parse_dice(data["dice"]), shorthand.faces(data["faces"]), audience, data["purpose"]
        )
    return done()


@referee_view
@require_POST
def note(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    data = cleaned(NoteForm(request.POST))
    with writing(viewer) as log:
        rolling.write_note(
            log, data["text"], Audience.EVERYTHING if data["public"] else Audience.NOTHING
        )
    return done()
