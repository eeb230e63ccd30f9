"""Tablescreen 0.1.0, installed from this repository's history, to measure beside the present."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

from tests.support.server import Server

COMMIT = "057afcf"
ROOT = Path(__file__).parents[2]


@cache
def _installed(folder):
    checkout = folder / "0.1.0"
    checkout.mkdir()
    files = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, stdout=subprocess.PIPE, check=True)
    subprocess.run(["tar", "x"], input=files.stdout, cwd=checkout, check=True)
    python = os.path.realpath(sys.executable)
    subprocess.run(
        ["uv", "sync", "--quiet", "--frozen", "--no-dev", "--python", python],
        cwd=checkout,
        env={**os.environ, "UV_PROJECT_ENVIRONMENT": str(checkout / ".venv")},
        check=True,
    )
    return checkout


class Released(Server):
    def __init__(self, data, *options, **variables):
        self.checkout = _installed(data.parent)
        command = [self.checkout / ".venv" / "bin" / "tablescreen"]
        # An inherited one could put the present code in its place.
        super().__init__(data, *options, command=command, PYTHONPATH=self.checkout, **variables)


def both(stack, data, *options, new_database=lambda: None):
    """The present and 0.1.0 by name, each on its own data, until the stack closes."""
    return {
        name: stack.enter_context(
            kind(data.with_name(f"{data.name}-{name}"), *options, DATABASE_URL=new_database())
        )
        for name, kind in (("Tablescreen", Server), ("0.1.0", Released))
    }
