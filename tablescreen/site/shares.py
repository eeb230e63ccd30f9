"""No browser and no campaign can have all the threads. What is past its share waits without one."""

import re
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from cachetools import LRUCache
from django.conf import settings
from django.http import parse_cookie

from campaigns.sides import CampaignSideConverter
from tablescreen import threads
from tablescreen.threads import Result

BROWSER_THREADS = 2
CAMPAIGN_THREADS = 3

_CAMPAIGN_SIDE = re.compile(f"/{CampaignSideConverter.regex}/")
_members: LRUCache[tuple[str, str], bool] = LRUCache(20_000)
"""The sessions whose last request a campaign let in. This decides only where they wait."""


class Share:
    """The threads that one request may use, among those of its browser and its campaign.

    Anyone can invent a cookie or name a campaign. So until a session has been let in, its address
    stands for its browser, and all such requests together have the share of one campaign.
    """

    def __init__(self, environ: dict[str, Any]) -> None:
        is_page = environ["REQUEST_METHOD"] in ("GET", "HEAD")
        self._threads = threads.pages if is_page else threads.actions
        cookies = parse_cookie(environ.get("HTTP_COOKIE", ""))
        side = _CAMPAIGN_SIDE.match(environ["PATH_INFO"])
        session = cookies.get(settings.SESSION_COOKIE_NAME, "")
        self._claim = session, side[0].split("/")[2] if side else ""
        is_member = _members.get(self._claim)
        browser, campaign = self._claim if is_member else (environ["REMOTE_ADDR"], "")
        self._browser = threads.share(is_page, "browser", browser, threads=BROWSER_THREADS)
        self._campaign = threads.share(is_page, "campaign", campaign, threads=CAMPAIGN_THREADS)

    async def run(self, work: Callable[[], Result]) -> Result:
        # In this order, a flood waits in its own queue and has few places in the wider ones.
        async with self._browser, self._campaign:
            return await self._threads.run(work)

    def learn_from(self, start: dict[str, Any]) -> None:
        """Only a member is told a log's cursor. A refusal shows nothing either way."""
        if any(name == b"Log-Cursor" for name, _ in start["headers"]):
            _members[self._claim] = True
        elif start["status"] != HTTPStatus.UNPROCESSABLE_ENTITY:
            _members.pop(self._claim, None)
