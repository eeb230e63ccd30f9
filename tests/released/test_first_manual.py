"""What 0.1.0's manual showed still works, and means the same."""

import json
from urllib.parse import urljoin, urlsplit
from uuid import uuid4

from django.urls import is_valid_path

from tests.released.first_manual import PAGES, assert_commands_mean_the_same
from tests.support.table import content


def test_its_commands(table):
    assert_commands_mean_the_same(
        table.command, lambda: json.loads(content(table.referee.get("export-json")))
    )


def test_its_addresses():
    uuid = uuid4()
    ids = dict.fromkeys(("task", "character", "roll", "class", "proposal", "session"), uuid)
    for page in PAGES:
        path = urljoin(f"/referee/{uuid}/", page.format_map(ids))
        assert is_valid_path(urlsplit(path).path), page
