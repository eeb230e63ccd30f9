"""Every page, empty and full: WCAG 2.2 AA in both themes, and no sideways scroll at any size."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import environment

AXE = (Path(__file__).parent / "vendor" / "axe.min.js").read_text()
SIZES = [(1366, 650), (1920, 1080), (820, 1180), (360, 640)]
AUDIT = """async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    // An open menu covers what is under it on purpose.
    const scope = document.querySelector(".menu[open]") ?? document;
    const options = { runOnly, resultTypes: ["violations"], preload: false };
    const { violations } = await axe.run(scope, options);
    return violations.map(v => `${v.id}: ${v.nodes[0].target} ${v.nodes[0].failureSummary}`);
}"""
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll(".column, main")]
    .filter(e => e.scrollWidth > e.clientWidth).map(e => `${e.id || e.tagName} scrolls sideways`)"""
# Names a folder in which to keep a picture of every page, for looking at.
PICTURES = os.environ.get("PAGE_PICTURES")


def faults_of(page, name):
    faults = []
    page.evaluate(AXE + ";0")
    for index, (width, height) in enumerate(SIZES):
        scheme = ("light", "dark")[index % 2]
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=scheme)
        found = page.evaluate(SIDEWAYS) + (page.evaluate(AUDIT) if width in (1366, 360) else [])
        faults += [f"{name} at {width}: {fault}" for fault in found]
        if PICTURES:
            page.screenshot(path=f"{PICTURES}/{name}-{width}.png")
    return faults


def pages_of(demo, state):
    variables = {"DJANGO_SETTINGS_MODULE": "tablescreen.site.settings", "TABLESCREEN_DEMO": "1"}
    listing = subprocess.run(
        [sys.executable, "-m", "tests.browser.full_campaign", state],
        env=environment(demo.data, **demo.variables, **variables),
        stdout=subprocess.PIPE,
        check=True,
    )
    return json.loads(listing.stdout)


@pytest.mark.parametrize("state", ["empty", "full"])
def test_every_page(demo, new_page, state):
    faults, seen = [], 0
    for side, visit in pages_of(demo, state).items():
        page = new_page(reduced_motion="reduce")
        cookie = {"name": "tablescreen_demo_session", "value": visit["session"], "url": demo.url}
        page.context.add_cookies([cookie])
        for name, url in visit["urls"].items():
            page.goto(demo.url + url)
            faults += faults_of(page, f"{state}-{side}-{name}")
            seen += 1
    assert seen > 40
    assert not faults, "\n".join(faults)


def test_what_opens_on_the_table_and_the_previews(referee):
    page, faults = referee.page, []
    page.emulate_media(reduced_motion="reduce")
    referee.open_fix(referee.command("pip,oda sneak"))
    for task, heading in (
        ("First Aid", None),
        ("Sneaking Around", None),
        ("Any obstacle", "An obstacle"),
    ):
        referee.choose(task, heading)
        page.locator(".panel .more summary").click()
        faults += faults_of(page, f"open-{task}")
    for menu in ("#clock-menu", "#hire", "#help", "#adjust-2"):
        page.locator(f"{menu} > summary").click()
        referee.settle()
        faults += faults_of(page, f"open-{menu[1:]}")
        page.keyboard.press("Escape")
    referee.go("Party")
    referee.go("Import a party")
    referee.field("Or paste").fill("Pip, Thief 5: Str 99; AC 3\n\nWat, Bard 3: 16 8 9 10 14 11")
    referee.button("Preview").click()
    page.get_by_text("Is this the party?").wait_for()
    faults += faults_of(page, "open-import")
    referee.go("Rules")
    referee.go("Packs")
    referee.button("Look at B/X-style dungeon chances").click()
    referee.button("Import").wait_for()
    faults += faults_of(page, "open-pack")
    assert not faults, "\n".join(faults)


def test_the_printable_sheet_is_one_page(referee):
    referee.go("Rules")
    referee.go("Printable sheet")
    for paper in ("A4", "Letter"):
        assert b"/Count 1\n" in referee.page.pdf(format=paper)
