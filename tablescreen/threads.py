"""The long-lived threads that use the database. On SQLite each keeps its connection open."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from django.db import close_old_connections, connections

Result = TypeVar("Result")


class ThreadGroup:
    def __init__(self, name: str, size: int) -> None:
        self.size = size
        self._all = [ThreadPoolExecutor(1, f"{name}-{number}") for number in range(size)]
        # The last one used comes first, so a quiet server keeps one connection's caches warm.
        self._idle = self._all.copy()
        self._free = asyncio.Semaphore(size)

    async def run(self, work: Callable[[], Result]) -> Result:
        """Waits for a thread, first come first served."""
        async with self._free:
            thread = self._idle.pop()
            try:
                return await asyncio.get_running_loop().run_in_executor(thread, _tidily, work)
            finally:
                self._idle.append(thread)

    def stop(self) -> None:
        """Waits for the work under way, and closes the connections."""
        for thread in self._all:
            thread.submit(connections.close_all)
            thread.shutdown()


def _tidily(work: Callable[[], Result]) -> Result:
    try:
        return work()
    finally:
        # PostgreSQL's goes back to the pool, and a broken one is dropped.
        close_old_connections()


_shares: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()


def share(*whose: Hashable, threads: int = 1) -> asyncio.Semaphore:
    """Held around a group's `run`, it keeps a flood waiting in its own queue."""
    return _shares.setdefault(whose, asyncio.Semaphore(threads))


# Apart, so that pages cannot use up the threads of rolls, nor either those of their delivery.
pages = ThreadGroup("page", 5)
actions = ThreadGroup("action", 5)
sockets = ThreadGroup("socket", 2)
GROUPS = (pages, actions, sockets)
