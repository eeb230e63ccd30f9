"""The saving throws that each game begins with."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from campaigns.lib.wording import folded
from rules.engine.task import TaskRule
from rules.pack_format import shipped_pack
from rules.task_keys import free_key

KEY = "saving-throws"


def stock_saves(game: str) -> TaskRule:
    return shipped_pack(f"saves-{game}").tasks[KEY]


def saves_beside(game: str, tasks: Mapping[str, str]) -> dict[str, Any]:
    """The fields of the task's row, with a key and a name that none of these tasks has."""
    rule, taken = stock_saves(game), set(map(folded, tasks.values()))
    names = (rule.name if n == 1 else f"{rule.name} {n}" for n in count(1))
    rule = rule.but(name=next(name for name in names if folded(name) not in taken))
    key = free_key(rule.name, tasks, KEY)
    return {"key": key, "definition": rule.stored(), "original": rule.stored()}
