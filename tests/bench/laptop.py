"""One table on a laptop: starting, a phone's first load, and Enter to the painted verdict."""

import time
from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench.measuring import percentile, report
from tests.browser.screens import LAPTOP, PHONE, Phone, Referee
from tests.support.needs import chromium
from tests.support.server import Server

ROLLS = 100
# A task queued from an animation frame runs once that frame has been painted.
WATCH = """() => {
    const now = () => performance.timeOrigin + performance.now();
    window.pressed = [], window.painted = [];
    addEventListener("keydown", event => {
        if (event.key === "Enter") pressed.push(performance.timeOrigin + event.timeStamp);
    }, true);
    new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => painted.push(now()))))
        .observe(document.getElementById("log"), { childList: true });
}"""


def _starts(server):
    taken = []
    for _ in range(5):
        server.stop()
        start = time.perf_counter()
        server.start()
        taken.append(time.perf_counter() - start)
    report("Start to serving, after the first time", f"{median(taken):.2f} s", median(taken) < 2)


def _paints(referee, phone):
    for screen in (referee, phone):
        screen.page.evaluate(WATCH)
    for _ in range(ROLLS):
        referee.page.keyboard.type("pip climb", delay=40)
        referee.page.keyboard.press("Enter")
        time.sleep(0.4)
    pressed = referee.page.evaluate("pressed")
    for name, screen in (("the Referee's screen", referee), ("a phone", phone)):
        taken = [b - a for a, b in zip(pressed, screen.page.evaluate("painted"), strict=True)]
        figure = f"p50 {median(taken):.0f} ms, p95 {percentile(taken, 95):.0f} ms"
        report(f"Enter to the painted verdict, on {name}", figure, percentile(taken, 95) < 100)


def _first_load(browser, server):
    """Everything from opening the invitation to a live log of 40 entries, with an empty cache."""
    phone, sizes = Phone(browser.new_context(viewport=PHONE).new_page()), []
    network = phone.page.context.new_cdp_session(phone.page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    phone.join(server.players_link, "Bo")
    phone.page.wait_for_load_state("networkidle")
    report(
        "A phone's first load, fonts included", f"{sum(sizes) / 1000:.0f} KB", sum(sizes) < 200_000
    )


def laptop(folder):
    with Server(folder / "laptop", "--demo") as server:
        _starts(server)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium())
            referee = Referee(browser.new_context(viewport=LAPTOP).new_page())
            referee.page.goto(server.referee_link)
            phone = Phone(browser.new_context(viewport=PHONE).new_page()).join(
                server.players_link, "Ada", "Pip"
            )
            referee.caught_up(2)
            _paints(referee, phone)
            _first_load(browser, server)
