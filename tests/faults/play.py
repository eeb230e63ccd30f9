"""A table that goes on playing whatever happens to its server, as browsers do."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx
from websockets import WebSocketException

from tests.support.remote import Remote
from tests.support.server import eventually

END = "the-very-end"


class Play:
    """Writers retry with the same key until acknowledged. Viewers reconnect with their cursor."""

    def __init__(self, *servers, writers=3, viewers=3):
        self.referee, self.player = Remote.referee(servers[-1]), Remote.player(servers[-1])
        self.acknowledged, self.failures = [], []
        self.numbers, self.stopping = count(), threading.Event()
        self.pool = ThreadPoolExecutor(writers + viewers)

        def spread(person, many):
            return [person.at(servers[index % len(servers)]) for index in range(many)]

        self.viewers = [self.pool.submit(self._watch, p) for p in spread(self.player, viewers)]
        self.writers = [self.pool.submit(self._write, p) for p in spread(self.referee, writers)]

    def __enter__(self):
        return self

    def __exit__(self, failed, *_):
        self.stopping.set()
        try:
            if not failed:
                self._check()
        finally:
            self.abandoned = True
            self.pool.shutdown()

    abandoned = False

    def goes_on(self, rolls=15):
        target = len(self.acknowledged) + rolls
        eventually(lambda: len(self.acknowledged) >= target, 90)

    def roll(self, referee, mark):
        while not self.abandoned:
            try:
                referee.command(f"pip climb +1 {mark}", key=mark)
                return self.acknowledged.append(mark)
            except httpx.HTTPError as failure:
                self.failures.append(failure)
                time.sleep(0.1)
        return None

    def _write(self, referee):
        while not self.stopping.is_set():
            self.roll(referee, f"roll{next(self.numbers)}x")

    def _watch(self, player):
        cursor, ids = 0, []
        while not self.abandoned:
            top = ids[-1] if ids else ""
            with suppress(OSError, WebSocketException), player.follow(cursor, top) as phone:
                phone.ids, phone.cursor = ids, cursor
                try:
                    phone.until(END)
                    return phone.ids
                finally:
                    cursor, ids = phone.cursor, phone.ids
            time.sleep(0.1)
        return None

    def _check(self):
        for writer in self.writers:
            writer.result(90)
        self.roll(self.referee, END)
        for person in (self.referee, self.player):
            rolls = [entry["rolls"][0] for entry in person.whole_log() if entry["rolls"]]
            marks = [roll["terms"][-1]["label"] for roll in rolls]
            assert sorted(marks) == sorted(self.acknowledged)
        truth = [entry["entry"] for entry in self.player.whole_log()]
        for viewer in self.viewers:
            seen = viewer.result(90)
            # One that fell far behind is sent the latest page instead of all that it missed.
            assert seen == truth[-max(len(seen), min(len(truth), 40)) :]
