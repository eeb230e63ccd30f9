"""One viewer's WebSocket. Updates come down it; actions are ordinary POSTs."""

import asyncio
import json
import logging
from importlib import import_module
from random import uniform
from typing import Any, NamedTuple

from channels.db import DatabaseSyncToAsync
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.db import Error
from django.http import HttpRequest, QueryDict

from campaigns import access
from campaigns.audience import Side
from campaigns.doors import Door
from campaigns.models import Campaign, Role
from tablescreen.live.frames import starting_cursor
from tablescreen.live.hub import Seat, hub
from tablescreen.site.hosts import is_own_origin

logger = logging.getLogger(__name__)

NO_LONGER_ADMITTED = 4403
SERVER_FAILED = 4500


class Admission(NamedTuple):
    user_id: int
    player_id: int | None
    cursor: int


def admit(session_key: str | None, door: Door, after: str = "", top: str = "") -> Admission | None:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = get_user(request)
    if user.pk is None:
        return None
    member = access.memberships(user.pk).filter(campaign=door.campaign_id).first()
    if member is None or not access.may_enter(member, door.side):
        return None
    player = member.pk if member.role == Role.PLAYER else None
    return Admission(user.pk, player, starting_cursor(door, after, top))


_admit = DatabaseSyncToAsync(admit, thread_sensitive=False)


class LogSocket(AsyncWebsocketConsumer):
    seat: Seat | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.seat:
                self.following.cancel()
                hub.leave(self.seat)

    async def connect(self) -> None:
        scope: Any = self.scope
        headers = {
            name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]
        }
        if not is_own_origin(headers.get("origin", ""), headers.get("host", "")):
            await self.close()
            return
        hub.listen()
        door = scope["url_route"]["kwargs"]["door"]
        query = QueryDict(scope["query_string"])
        self.session_key = scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        rechecks = hub.rechecks
        try:
            admission = await _admit(
                self.session_key, door, query.get("after", ""), query.get("top", "")
            )
        except Error:
            admission = None
        if admission is None:
            await self.close()
            return
        await self.accept()
        self.seat = Seat(door, admission.user_id, admission.player_id)
        self.seat.must_recheck = hub.rechecks != rechecks
        hub.sit(self.seat)
        self.following = asyncio.create_task(self._follow(self.seat, admission.cursor))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A browser cannot see protocol pings, so it sends its own to learn that it is live."""
        if self.seat and self.seat.door.side is Side.REFEREE:
            hub.presence.call_the_roll(self.seat.door.campaign_id)
            self.seat.wake.set()
        await self.send("{}")

    async def _follow(self, seat: Seat, cursor: int) -> None:
        sent_cursor, sent_phones = None, None
        while True:
            try:
                frame = None
                if seat.has_news:
                    seat.has_news = False
                    frame = await hub.frame(seat.door, cursor)
                # After the read, so that nothing written since a removal gets out.
                if seat.must_recheck and not await self._is_still_admitted(seat):
                    await self.close(NO_LONGER_ADMITTED)
                    return
                if frame and frame.cursor != sent_cursor:
                    cursor = sent_cursor = frame.cursor
                    await self.send(frame.text)
                if seat.door.side is Side.REFEREE:
                    phones = hub.presence.phones(seat.door.campaign_id)
                    if phones != sent_phones:
                        sent_phones = phones
                        await self.send(json.dumps({"phones": phones}))
            except Error:
                seat.has_news = seat.must_recheck = True
                await asyncio.sleep(uniform(0.5, 1.5))
                continue
            except Campaign.DoesNotExist:
                await self.close(NO_LONGER_ADMITTED)
                return
            except OSError:
                # How ASGI servers report a viewer who has gone.
                return
            except Exception:
                # A socket that stayed open would say "Live" and show nothing.
                logger.exception("Could not follow %s", seat.door)
                await self.close(SERVER_FAILED)
                return
            await seat.wake.wait()
            seat.wake.clear()

    async def _is_still_admitted(self, seat: Seat) -> bool:
        seat.must_recheck = False
        return await _admit(self.session_key, seat.door) is not None


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()
