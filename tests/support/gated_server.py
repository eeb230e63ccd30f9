"""A real demo server whose requests a test can hold up and count."""

import socket
import sys
from contextlib import ExitStack
from pathlib import Path
from uuid import uuid4

import httpx

from tests.support.server import TLS, Server

GATED = [sys.executable, str(Path(__file__).with_name("gated_command.py"))]


class GatedServer(Server):
    def __init__(self, data, **variables):
        super().__init__(data, "--demo", command=GATED, **variables)
        self.sockets = ExitStack()

    def send(self, person, method, path, body=""):
        """Returns the socket, without waiting for the answer."""
        link = self.sockets.enter_context(socket.create_connection(("127.0.0.1", self.port), 60))
        link.sendall(
            f"{method} {person.campaign_side}{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Cookie: {person.cookie_header}\r\nAction-Key: {uuid4().hex}\r\n"
            f"X-CSRFToken: {person.http.cookies['tablescreen_demo_csrf']}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        return link

    def catch_up(self):
        """Once this is answered, the server has seen all that was sent or closed before it."""
        httpx.get(f"{self.url}/healthz", timeout=60, verify=TLS).raise_for_status()

    def count(self, event):
        return (self.data / "events").read_text().split().count(event)

    def open_the_gate(self):
        (self.data / "open").touch()

    def __exit__(self, *_):
        self.sockets.close()
        super().__exit__()
