"""A short evening in the other two engines, over plain http on a name that is not localhost."""

from contextlib import ExitStack, suppress

import pytest

from tests.browser.conftest import LAN_NAME
from tests.browser.engines import DRIVER_ERRORS, Firefox, WebKit
from tests.support.remote import Remote
from tests.support.server import eventually
from tests.support.wifi import Wifi

ENTER = "\ue007"
# A page that was kept for Back is blank until it is replaced.
SHOWN = "/html[not(@data-put-away)]"
NOTE = "the idol is cursed"
UNDER_A_REAL_DIE = 'return getComputedStyle(document.querySelector(".die.real")).textDecorationLine'
NOTE_ERRORS = """
    sessionStorage.errors ??= "";
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(type, ({ message, reason, violatedDirective }) => {
            const what = message ?? reason ?? violatedDirective;
            // htmx rejects with no reason when leaving a page ends a request that it had queued.
            if (what !== undefined) sessionStorage.errors += `${type}: ${what}. `;
        });
    }"""
# Runs after the page's own listeners, so it sees what the first paint after Back would show.
WATCH_FOR_A_GLIMPSE = """
    const note = arguments[0];
    addEventListener("pageshow", () => {
        const isShown = getComputedStyle(document.documentElement).opacity !== "0";
        if (isShown && document.body.innerText.includes(note)) sessionStorage.glimpsed = note;
    });"""


class Person:
    """Waits for whatever they look for, since these drivers do not."""

    def __init__(self, browser):
        self.browser = browser

    def _once_there(self, xpath, act):
        def done():
            # It is not there yet, or its page is being replaced.
            with suppress(*DRIVER_ERRORS):
                act(self.browser.driver.find_element("xpath", SHOWN + xpath))
                return True

        try:
            eventually(done, 60)
        except AssertionError:
            pytest.fail(f"No {xpath} in: {self.browser.run('return document.body.innerText')}")

    def sees(self, text, within="main"):
        self._once_there(f'//{within}[contains(normalize-space(), "{text}")]', lambda _: None)

    def presses(self, name):
        control = "*[self::a or self::button or self::label or self::summary]"
        named = f'[@aria-label="{name}" or normalize-space()="{name}"]'
        self._once_there(f"//{control}{named}", lambda found: found.click())

    def types(self, field, text):
        self._once_there(f'//input[@name="{field}"]', lambda found: found.send_keys(text))

    def is_(self, state):
        self.sees("", f'*[@id="live"][@data-state="{state}"]')

    def goes_back(self, steps):
        self.browser.run(f"setTimeout(() => history.go(-{steps}))")

    def opens(self, link):
        self.browser.open(link.replace("127.0.0.1", LAN_NAME))
        assert self.browser.run("return [location.hostname, isSecureContext]") == [LAN_NAME, False]


@pytest.fixture
def demo_data(demo_data):
    """WebKit's driver tells of no errors, so this server's copy of the first script notes them."""
    [script] = demo_data.glob("static/*/django_htmx/htmx-2.min.js")
    script.write_bytes(NOTE_ERRORS.encode() + script.read_bytes())
    script.with_suffix(".js.gz").unlink()
    return demo_data


@pytest.fixture
def demo(own_demo):
    return own_demo


@pytest.fixture
def wifi(demo):
    with Wifi(LAN_NAME, demo.port) as wifi:
        yield wifi


@pytest.fixture(params=[Firefox, WebKit])
def browser(request, wifi, tmp_path_factory):
    with ExitStack() as stack:
        yield request.param(stack, tmp_path_factory.mktemp("home"), wifi.port)


def test_a_short_evening(demo, wifi, browser):
    on_a_phone(demo, wifi, Person(browser))
    behind_the_screen(demo, Person(browser))
    assert browser.run("return sessionStorage.errors") == ""


def on_a_phone(demo, wifi, ada):
    referee = Remote.referee(demo)
    ada.browser.driver.set_window_rect(width=500, height=844)
    ada.opens(demo.players_link)
    ada.types("name", "Ada" + ENTER)
    ada.is_("live")
    ada.presses("Claim Pip")
    ada.sees("Pip, Thief", '*[@id="phone-status"]')
    ada.is_("live")
    referee.command("ask pip climb")
    ada.presses("Roll")
    ada.sees("Pip, Climbing", "article")

    wifi.is_up = False
    ada.is_("down")
    referee.command(f"note {NOTE}")
    referee.command("oda climb 9")
    wifi.is_up = True
    ada.sees("Oda, Climbing", "article")
    ada.is_("live")
    assert NOTE not in ada.browser.run("return document.documentElement.outerHTML")

    ada.presses("Me")
    ada.sees("Pip", "h1")
    ada.is_("live")
    referee.command("ask pip heavy")
    ada.goes_back(1)
    ada.sees("Oda, Climbing", "article")
    ada.presses("Roll")
    ada.sees("Pip, Heavy", "article")

    ada.presses("Me")
    ada.sees("Pip", "h1")
    ada.is_("live")
    ada.presses("This phone")
    ada.presses("Sign out")
    ada.sees("Sign in", "h1")


def behind_the_screen(demo, referee):
    player = Remote.player(demo, "Bo")
    referee.browser.driver.set_window_rect(width=1366, height=768)
    referee.opens(demo.referee_link)
    referee.is_("live")
    referee.types("command", "tansy climb 9" + ENTER)
    referee.sees("Tansy, Climbing", "article")
    assert referee.browser.run(UNDER_A_REAL_DIE) == "underline"

    referee.presses("Party")
    referee.sees("Party", "h1")
    referee.is_("live")
    referee.goes_back(1)
    referee.sees("Tansy, Climbing", "article")
    referee.presses("Climbing")
    referee.sees("Climbing", '*[@id="panel"]//h3')
    referee.presses("Roll for Faelen")
    referee.sees("Faelen, Climbing", "article")
    assert "Faelen, Climbing" in player.page().get_text()

    referee.sees(NOTE, "article")
    table = referee.browser.run("return location.pathname")
    referee.browser.run(WATCH_FOR_A_GLIMPSE, NOTE)
    referee.presses("Party")
    referee.sees("Party", "h1")
    referee.is_("live")
    visited = referee.browser.run("return history.length")
    referee.presses("Menu")
    referee.presses("Sign out")
    referee.sees("Sign in", "h1")
    # If signing out is slow, the page hears of it first and is replaced, which adds no step.
    referee.goes_back(referee.browser.run("return history.length") - visited + 1)
    referee.sees("", f'input[@name="next"][@value="{table}"]')
    assert referee.browser.run("return sessionStorage.glimpsed") is None
