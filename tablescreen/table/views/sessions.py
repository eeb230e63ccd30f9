from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaigns import game_sessions
from campaigns.access import CampaignRequest, Viewer, referee_view
from campaigns.log.idempotency import done
from campaigns.log.writer import writing
from campaigns.models import GameSession
from tablescreen.table import ending


@referee_view
@require_POST
def end_session(request: CampaignRequest, viewer: Viewer) -> HttpResponse:
    with writing(viewer) as log:
        ending.end_session(log)
    return done() if request.htmx else redirect("history", viewer.campaign_side)


@referee_view
@require_POST
def reopen_session(request: CampaignRequest, viewer: Viewer, uuid: UUID) -> HttpResponse:
    with writing(viewer) as log:
        session = get_object_or_404(GameSession, campaign=log.campaign, uuid=uuid)
        game_sessions.reopen_session(log, session)
    return done() if request.htmx else redirect("table", viewer.campaign_side)
