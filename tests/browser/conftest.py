import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.screens import LAPTOP, PHONE, REFEREES_PHONE, Phone, Referee
from tests.support.needs import lightest_chromium
from tests.support.server import Server, ready_to_serve

LAN_NAME, PUBLIC_NAME = "referees-laptop.local", "table.example.org"
# A request elsewhere fails, so only failures need watching, which is far cheaper than all requests.
ONLY_OUR_HOSTS = (
    f"MAP {LAN_NAME} 127.0.0.1",
    f"MAP {PUBLIC_NAME} 127.0.0.1",
    "MAP * ~NOTFOUND",
    "EXCLUDE 127.0.0.1",
)
# An entry's fade costs more to paint than all the rest of a roll.
USUAL = {"viewport": LAPTOP, "reduced_motion": "reduce"}
expect.set_options(timeout=15_000)


# Playwright's event loop would make Django refuse queries in the tests that follow.
@pytest.fixture(scope="package")
def browser():
    path = lightest_chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path,
            args=[
                f"--host-resolver-rules={','.join(ONLY_OUR_HOSTS)}",
                # No page here lives long enough to repay the optimising of its scripts.
                "--js-flags=--disable-optimizing-compilers",
            ],
        )


@pytest.fixture(scope="package")
def lasting_demo(prepared, tmp_path_factory):
    """A server on SQLite, and a function that puts its database back as it started."""
    data = ready_to_serve(tmp_path_factory.mktemp("lasting") / "data", like=prepared)
    with (
        Server(data, "--demo") as server,
        closing(sqlite3.connect(data / "demo.sqlite3")) as live,
        closing(sqlite3.connect(":memory:")) as as_started,
    ):
        live.backup(as_started)
        yield server, lambda: as_started.backup(live)


@pytest.fixture
def demo(request, database_url):
    """No test here stops its server, and for most a start would be a third of the cost."""
    if database_url:
        yield request.getfixturevalue("own_demo")
        return
    server, start_afresh = request.getfixturevalue("lasting_demo")
    start_afresh()
    read = len(server.console)
    yield server
    assert "Traceback" not in server.console[read:], server.console[read:]


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser of its own. A script error, or a request elsewhere, fails."""
    contexts, faults = [], []

    def on_console(message):
        is_a_refusal = any(
            word in message.text
            for word in ("Failed to load", "htmx:", "Status Error", "WebSocket")
        )
        if message.type == "error" and not is_a_refusal:
            faults.append(message.text)

    def on_failure(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", LAN_NAME, PUBLIC_NAME):
            faults.append(request.url)

    def open_page(**options):
        context = browser.new_context(**USUAL | options)
        context.set_default_timeout(15_000)
        context.on("console", on_console)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("requestfailed", on_failure)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def referee(demo, new_page):
    screen = Referee(new_page())
    screen.page.goto(demo.referee_link)
    screen.is_live()
    return screen


@pytest.fixture
def new_phone(new_page):
    return lambda: Phone(new_page(viewport=PHONE, has_touch=True, is_mobile=True))


@pytest.fixture
def referee_by_touch(demo, new_page):
    """The Referee's screen on a phone."""
    screen = Referee(new_page(viewport=REFEREES_PHONE, has_touch=True, is_mobile=True))
    screen.page.goto(demo.referee_link)
    screen.is_live()
    return screen
