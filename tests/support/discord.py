"""A stand-in for Discord's webhooks on loopback, and a sender that a test drives by hand."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.test import override_settings
from django.utils import timezone

from tablescreen.discord import calls, delivery, outbox, sender

TOKEN = "s3cret-Token_of-the-webhook"
ADDRESS = f"https://discord.com/api/webhooks/1001/{TOKEN}"
THREAD = "77"
PATH = re.compile(r"/api/webhooks/(\d+)/([\w-]+)(?:/messages/(\d+))?")


class Request(NamedTuple):
    method: str
    url: str
    body: bytes


class Reply(NamedTuple):
    status: int
    body: object = None
    headers: tuple = ()


def error(status, code):
    return Reply(status, {"code": code, "message": "No"})


class StandIn(ThreadingHTTPServer):
    """It answers as Discord's documentation says, unless a fault is next in `faults`.

    A fault is a Reply, or one of `hang` and `lose_the_answer`.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.api = f"http://127.0.0.1:{self.server_port}/api"
        self.webhooks = {"1001": TOKEN, "1002": "another"}
        self.requests, self.faults, self.messages = [], [], {}
        self.banned_word = None
        self.released, self._ids = threading.Event(), count(5000)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def channel(self, webhook="1001", thread=None):
        """Its messages, oldest first."""
        held = self.messages.copy().items()
        return [text for (*place, _), text in held if place == [webhook, thread]]

    @property
    def lines(self):
        return [line for text in self.channel() for line in text.splitlines()]

    @property
    def methods(self):
        return [request.method for request in self.requests]

    def hang(self, request):
        self.released.wait()

    def lose_the_answer(self, request):
        self.answer(request)

    def answer(self, request):
        url = urlsplit(request.url)
        (webhook, token, message), query = PATH.fullmatch(url.path).groups(), parse_qsl(url.query)
        thread = dict(query).get("thread_id")
        if webhook not in self.webhooks:
            return error(404, 10015)
        if token != self.webhooks[webhook]:
            return error(401, 50027)
        if request.method == "GET":
            return Reply(200, {"id": webhook, "name": "Captain <Hook>", "token": token})
        if thread not in (None, THREAD):
            return error(400, 10003)
        if message and (webhook, thread, message) not in self.messages:
            return error(404, 10008)
        if request.method == "DELETE":
            del self.messages[webhook, thread, message]
            return Reply(204)
        text = json.loads(request.body)["content"]
        if not text.strip() or len(text.encode("utf-16-le")) > 4000:
            return error(400, 50035)
        if self.banned_word and self.banned_word in text:
            return error(400, 200000)
        message = message or str(next(self._ids))
        self.messages[webhook, thread, message] = text
        is_told = request.method == "PATCH" or ("wait", "true") in query
        return Reply(200, {"id": message, "content": text}) if is_told else Reply(204)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request, server = Request(self.command, self.path, body), self.server
        fault = server.faults.pop(0) if server.faults else server.answer
        server.requests.append(request)
        if not self.headers["User-Agent"].startswith("DiscordBot ("):
            fault = Reply(403, "error code: 1010")
        if reply := fault if isinstance(fault, Reply) else fault(request):
            with suppress(ConnectionError):
                self.send(*reply)

    do_POST = do_PATCH = do_DELETE = do_GET

    def send(self, status, body, headers):
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write((json.dumps(body) if isinstance(body, dict) else body or "").encode())

    def log_message(self, *_):
        pass


class Courier:
    """Does the dispatcher's work in the test's thread, by a clock that only it moves."""

    def __init__(self, table):
        self.table, self.began, self.seconds = table, timezone.now(), 0

    def now(self):
        return self.began + timedelta(seconds=self.seconds)

    def connect(self, address=ADDRESS):
        self.table.referee.do("connect-discord", address=address)
        self.wait(0)

    def wait(self, seconds=60):
        """Returns the second at which each call was made."""
        end, times = self.now() + timedelta(seconds=seconds), []
        while (call := sender.claim(self.table.id)) is not None:
            if not isinstance(call, datetime):
                times.append(self.seconds)
                sender.settle(call, call.make())
                assert len(times) < 200, "it never rests"
            elif call <= end:
                self.seconds = (call - self.began).total_seconds()
            else:
                break
        self.seconds = (end - self.began).total_seconds()
        return times


@contextmanager
def delivering(table):
    """The stand-in, and the courier who sends to it."""
    courier = Courier(table)
    with (
        StandIn() as stand_in,
        override_settings(DISCORD_API=stand_in.api),
        pytest.MonkeyPatch.context() as patch,
    ):
        for module in (calls, outbox, sender, delivery):
            patch.setattr(module, "timezone", courier)
        yield stand_in, courier
