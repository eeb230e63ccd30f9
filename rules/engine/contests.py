"""Rolls against other rolls: being noticed, rivals, and the reaction that they fight over."""

from collections.abc import Sequence

from characters.traits import first_match
from rules.engine.roll import Result


def who_notices(result: Result, watchers: Sequence[Result]) -> list[Result]:
    """A watcher rolls once, and notices each actor whose total that equals or beats."""
    return [watcher for watcher in watchers if watcher.total >= result.total]


def leaders(rivals: Sequence[Result]) -> list[Result]:
    """Those with the highest total among the successes: none, a winner, or a tie."""
    successes = [rival for rival in rivals if rival.outcome.passes]
    highest = max((rival.total for rival in successes), default=None)
    return [rival for rival in successes if rival.total == highest]


def shifted(reaction: str, ladder: Sequence[str]) -> str:
    """One step friendlier, stopping at the end."""
    rung = first_match(ladder, [reaction])
    return reaction if rung is None else ladder[min(ladder.index(rung) + 1, len(ladder) - 1)]
