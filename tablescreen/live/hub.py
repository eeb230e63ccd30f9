"""This worker's viewers, and the notifications that wake them.

Nothing is queued. A viewer holds only a cursor, so one that stops reading costs nothing more,
and gets everything that it missed in one frame when it reads again.
"""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial

from django.db import connection

from campaigns.log import notify
from campaigns.sides import CampaignSide
from tablescreen import threads
from tablescreen.live import listener
from tablescreen.live.frames import Frame, frame_after
from tablescreen.live.presence import Presence


@dataclass(eq=False, slots=True)
class Follower:
    """One open socket."""

    campaign_side: CampaignSide
    user_id: int
    player_id: int | None
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    has_news: bool = True
    must_recheck: bool = False

    @property
    def topics(self) -> tuple[str, str]:
        return str(self.campaign_side), notify.user_topic(self.user_id)


class Hub:
    def __init__(self) -> None:
        self.rechecks = 0
        """How often anyone's rights were in doubt, so that a socket being admitted can tell."""
        self.presence = Presence(self._tell_referees)
        self._followers: defaultdict[str, set[Follower]] = defaultdict(set)
        self._frames: defaultdict[str, dict[int, asyncio.Future[Frame]]] = defaultdict(dict)
        self._listening = False

    def listen(self) -> None:
        if self._listening:
            return
        self._listening = True
        loop = asyncio.get_running_loop()

        def hear(topic: str) -> None:
            loop.call_soon_threadsafe(self._hear, topic)

        if connection.vendor == "postgresql":
            listener.start(hear, partial(loop.call_soon_threadsafe, self._hear_everything))
        else:
            notify.listeners.append(hear)

    def join(self, follower: Follower) -> None:
        for topic in follower.topics:
            self._followers[topic].add(follower)
        self.presence.arrive(follower.campaign_side, follower.player_id)

    def leave(self, follower: Follower) -> None:
        for topic in follower.topics:
            self._followers[topic].discard(follower)
            if not self._followers[topic]:
                del self._followers[topic]
                self._frames.pop(topic, None)
        self.presence.depart(follower.campaign_side, follower.player_id)

    async def frame(self, campaign_side: CampaignSide, after: int) -> Frame:
        """Viewers who ask from one cursor while it is being read share one read and one render."""
        under_way = self._frames[str(campaign_side)]
        if after not in under_way:
            read = partial(frame_after, campaign_side, after)
            under_way[after] = asyncio.ensure_future(threads.sockets.run(read))
            under_way[after].add_done_callback(lambda _: under_way.pop(after))
        return await asyncio.shield(under_way[after])

    def _hear(self, topic: str) -> None:
        if self.presence.hear(topic):
            return
        if topic.startswith(notify.USER_TOPICS):
            self.rechecks += 1
            for follower in self._followers.get(topic, ()):
                follower.must_recheck = True
        # A read that began before this notification may have missed its news.
        self._frames.pop(topic, None)
        for follower in self._followers.get(topic, ()):
            follower.has_news = True
            follower.wake.set()

    def _tell_referees(self, campaign_side: CampaignSide) -> None:
        for follower in self._followers.get(str(campaign_side), ()):
            follower.wake.set()

    def _hear_everything(self) -> None:
        for topic in list(self._followers):
            self._hear(topic)


hub = Hub()
