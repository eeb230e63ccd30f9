import os
import shutil

import pytest


def missing(what):
    """A developer may lack a tool. CI may not."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"CI must have {what}")
    pytest.skip(f"needs {what}")


def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None) or missing("Chromium on the PATH")


def lightest_chromium():
    """The shell is the same engine, without a window's worth of controls to draw for each page."""
    return shutil.which("chromium-headless-shell") or chromium()
