"""The view behind every button of the table."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.http import HttpResponseBase, HttpResponseNotAllowed
from django.shortcuts import redirect
from django_htmx.http import trigger_client_event

from campaigns.access import CampaignRequest, CampaignView, Viewer
from campaigns.log.idempotency import done
from tablescreen.table.actions import Action, perform
from tablescreen.table.state import TableState

Reader = Callable[Concatenate[CampaignRequest, TableState, ...], Action]


def action_view(
    *, on_get: CampaignView | None = None, then: str = ""
) -> Callable[[Reader], CampaignView]:
    """Performs the action that a function reads from a POST.

    `on_get` is a view for the same address, and `then` names the page that a plain form goes on to.
    """

    def decorate(read: Reader) -> CampaignView:
        @wraps(read)
        def view(request: CampaignRequest, viewer: Viewer, /, **url: Any) -> HttpResponseBase:
            if request.method != "POST":
                return (
                    on_get(request, viewer, **url) if on_get else HttpResponseNotAllowed(["POST"])
                )
            action = perform(viewer, lambda state: read(request, state, **url))
            if then and not request.htmx:
                return redirect(then, viewer.campaign_side)
            response = done()
            for name, detail in action.events().items():
                # The button may have left the page before its answer comes.
                trigger_client_event(response, name, {**detail, "target": "body"})
            return response

        return view

    return decorate
