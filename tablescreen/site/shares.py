"""No browser and no campaign can have all the threads. What is past its share waits without one."""

import asyncio
import re
from collections.abc import Callable, Hashable
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.http import parse_cookie

from campaigns.sides import CampaignSideConverter
from tablescreen import threads
from tablescreen.threads import Result

BROWSER_THREADS = 2
CAMPAIGN_THREADS = 3

_CAMPAIGN_SIDE = re.compile(f"/{CampaignSideConverter.regex}/")
_in_use: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()


class Share:
    """The threads that one request may use, among those of its browser and its campaign."""

    def __init__(self, environ: dict[str, Any]) -> None:
        is_page = environ["REQUEST_METHOD"] in ("GET", "HEAD")
        self._threads = threads.pages if is_page else threads.actions
        address = environ["REMOTE_ADDR"]
        session = parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
        side = _CAMPAIGN_SIDE.match(environ["PATH_INFO"])
        # Outside any campaign, such as at sign-in, an address has the share of one.
        campaign = side[0].split("/")[2] if side else address
        self._browser = _semaphore((is_page, "browser", session or address), BROWSER_THREADS)
        self._campaign = _semaphore((is_page, "campaign", campaign), CAMPAIGN_THREADS)

    async def run(self, work: Callable[[], Result]) -> Result:
        # In this order, a flood waits in its own queue and has few places in the wider ones.
        async with self._browser, self._campaign:
            return await self._threads.run(work)


def _semaphore(key: Hashable, size: int) -> asyncio.Semaphore:
    return _in_use.setdefault(key, asyncio.Semaphore(size))
