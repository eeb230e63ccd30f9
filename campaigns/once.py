"""A double tap or a retry acts once, and a flood is stopped."""

import hashlib
import secrets
from collections.abc import Callable
from datetime import timedelta
from http import HTTPStatus
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone

from campaigns.errors import TooFast
from campaigns.models import Action

REMEMBERED_FOR = timedelta(days=7)


class Limit(NamedTuple):
    actions: int
    minutes: int


PLAYER_LIMIT = Limit(240, minutes=1)
REFEREE_LIMIT = Limit(3000, minutes=1)
JOINING_LIMIT = Limit(40, minutes=10)


def act(
    request: HttpRequest, view: Callable[[], HttpResponseBase], limit: Limit
) -> HttpResponseBase:
    """Runs a POST in one transaction with its key. Only a 204 or a redirect commits."""
    if request.method != "POST":
        return view()
    actor = f"user {request.user.pk}"
    digest = _digest(request, actor)
    try:
        with transaction.atomic():
            action = count(actor, limit, digest)
            response = view()
            if response.status_code == HTTPStatus.FOUND:
                action.location = response["Location"]
                action.save(update_fields=["location"])
            elif response.status_code != HTTPStatus.NO_CONTENT:
                transaction.set_rollback(True)
            return response
    except IntegrityError:
        earlier = Action.objects.filter(digest=digest).first()
        if earlier is None:
            raise
        repeated = HttpResponseRedirect(earlier.location) if earlier.location else done()
        repeated["Action-Repeated"] = "yes"
        return repeated


def done() -> HttpResponse:
    """The answer to an htmx action. What changed arrives as news of the log."""
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def count(actor: str, limit: Limit, digest: str | None = None) -> Action:
    action = Action.objects.create(actor=actor, digest=digest or secrets.token_hex())
    since = action.at - timedelta(minutes=limit.minutes)
    if Action.objects.filter(actor=actor, at__gt=since).count() > limit.actions:
        raise TooFast(f"That is more than {limit.actions} in {limit.minutes} min. Wait a little.")
    return action


def forget_old() -> None:
    Action.objects.filter(at__lt=timezone.now() - REMEMBERED_FOR).delete()


def _digest(request: HttpRequest, actor: str) -> str:
    # The fields count too: a different roll after a lost reply must not pass for a retry.
    key = request.headers.get("Action-Key") or request.POST.get("key") or secrets.token_hex()
    fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    files = [(upload.name, upload.size) for upload in request.FILES.getlist("file")]
    return hashlib.sha256(ascii((actor, key, request.path, fields, files)).encode()).hexdigest()
