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


def shifted(reaction: str, reactions: Sequence[str]) -> str:
    """One step friendlier, stopping at the end."""
    known = first_match(reactions, [reaction])
    if known is None:
        return reaction
    return reactions[min(reactions.index(known) + 1, len(reactions) - 1)]
