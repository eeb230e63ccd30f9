"""One viewer's WebSocket. Updates come down it; actions are ordinary POSTs."""

import asyncio
import json
import logging
from contextlib import suppress
from importlib import import_module
from random import uniform
from typing import Any, NamedTuple

from channels.consumer import get_handler_name
from channels.db import DatabaseSyncToAsync
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.db import Error
from django.http import HttpRequest, QueryDict

from campaigns import access
from campaigns.audience import Side
from campaigns.lib.addresses import is_own_origin
from campaigns.models import Campaign, Role
from campaigns.sides import CampaignSide
from tablescreen.live.frames import has_new_role, starting_cursor
from tablescreen.live.hub import Follower, hub

logger = logging.getLogger(__name__)

NO_LONGER_ADMITTED = 4403
SERVER_FAILED = 4500


class Admission(NamedTuple):
    user_id: int
    player_id: int | None
    cursor: int


def admit(
    session_key: str | None, campaign_side: CampaignSide, role: str, after: str = "", top: str = ""
) -> Admission | None:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = get_user(request)
    if user.pk is None:
        return None
    member = access.memberships(user.pk).filter(campaign=campaign_side.campaign_id).first()
    if (
        member is None
        or not access.may_enter(member, campaign_side.side)
        or has_new_role(member, role)
    ):
        return None
    player = member.pk if member.role == Role.PLAYER else None
    return Admission(user.pk, player, starting_cursor(campaign_side, after, top))


_admit = DatabaseSyncToAsync(admit, thread_sensitive=False)


class LogSocket(AsyncWebsocketConsumer):
    follower: Follower | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async def send_unless_gone(message: Any) -> None:
            # uvicorn raises the first once a viewer has gone, and the second while it hangs up.
            with suppress(OSError, RuntimeError):
                await send(message)

        try:
            await super().__call__(scope, receive, send_unless_gone)
        finally:
            if self.follower:
                self.following.cancel()
                hub.leave(self.follower)

    async def dispatch(self, message: Any) -> None:
        # Channels would send every ping through one shared thread to tidy its database
        # connection, which this socket never uses.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        scope: Any = self.scope
        headers = {
            name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]
        }
        if not is_own_origin(headers.get("origin", ""), headers.get("host", "")):
            await self.close()
            return
        campaign_side = scope["url_route"]["kwargs"]["campaign_side"]
        query = QueryDict(scope["query_string"])
        self.session_key = scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        self.role = query.get("role", "")
        rechecks = hub.rechecks
        try:
            admission = await _admit(
                self.session_key,
                campaign_side,
                self.role,
                query.get("after", ""),
                query.get("top", ""),
            )
        except Error:
            admission = None
        if admission is None:
            await self.close()
            return
        await self.accept()
        self.follower = Follower(campaign_side, admission.user_id, admission.player_id)
        self.follower.must_recheck = hub.rechecks != rechecks
        hub.join(self.follower)
        self.following = asyncio.create_task(self._follow(self.follower, admission.cursor))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A browser cannot see protocol pings, so it sends its own to learn that it is live."""
        if self.follower and self.follower.campaign_side.side is Side.REFEREE:
            hub.presence.call_the_roll(self.follower.campaign_side.campaign_id)
            self.follower.wake.set()
        await self.send("{}")

    async def _follow(self, follower: Follower, cursor: int) -> None:
        sent_cursor, sent_phones = None, None
        while True:
            try:
                frame = None
                if follower.has_news:
                    follower.has_news = False
                    frame = await hub.frame(follower.campaign_side, cursor)
                # After the read, so that nothing written since a removal gets out.
                if follower.must_recheck and not await self._is_still_admitted(follower):
                    await self.close(NO_LONGER_ADMITTED)
                    return
                if frame and frame.cursor != sent_cursor:
                    cursor = sent_cursor = frame.cursor
                    await self.send(frame.text)
                if follower.campaign_side.side is Side.REFEREE:
                    phones = hub.presence.phones(follower.campaign_side.campaign_id)
                    if phones != sent_phones:
                        sent_phones = phones
                        await self.send(json.dumps({"phones": phones}))
            except Error:
                follower.has_news = follower.must_recheck = True
                await asyncio.sleep(uniform(0.5, 1.5))
                continue
            except Campaign.DoesNotExist:
                await self.close(NO_LONGER_ADMITTED)
                return
            except Exception:
                # A socket that stayed open would say "Live" and show nothing.
                logger.exception("Could not follow %s", follower.campaign_side)
                await self.close(SERVER_FAILED)
                return
            await follower.wake.wait()
            follower.wake.clear()

    async def _is_still_admitted(self, follower: Follower) -> bool:
        follower.must_recheck = False
        return await _admit(self.session_key, follower.campaign_side, self.role) is not None


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()
