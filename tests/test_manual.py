"""The manual's examples work, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from rules.pack_format import read_pack

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_every_command(table):
    text = (ROOT / "docs" / "running-a-table.md").read_text("utf-8")
    first_cells = re.findall(r"^\| (`.+?`) \|", text, re.MULTILINE)
    commands = re.findall(r"`(.+?)`", " ".join(first_cells))
    assert len(commands) > 15
    for command in commands:
        before = table.referee.cursor
        table.command(command)
        assert table.referee.cursor > before, command


def test_the_example_pack():
    text = (ROOT / "docs" / "house-rules.md").read_text("utf-8")
    assert list(read_pack(re.search(r"```json(.*?)```", text, re.DOTALL)[1]).tasks) == ["swimming"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\(([^#)]+)[#)]", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
