"""Runs the tests under one huge stack frame, which saves a tenth of their CPU.

CPython maps 16 KB of stack when a call needs it, and unmaps it on return. Under pytest and Django
a loop of calls often lies across that edge. The block that holds a huge frame has room to spare.
"""

import sys

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    others = config.pluginmanager.subset_hook_caller("pytest_cmdline_main", [sys.modules[__name__]])

    def run():
        return others(config=config)

    run.__code__ = run.__code__.replace(co_stacksize=2**17)
    return run()
