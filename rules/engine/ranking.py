"""Who is best placed for a task."""

from characters.sheet import Sheet
from rules.engine.prospect import Naturals, Outcome, Prospect
from rules.engine.task import Method


def standing(method: Method, sheet: Sheet, prospect: Prospect) -> tuple[int, ...]:
    """Sorts the best placed highest.

    It ranks by bonus rather than by chance. Chances tie at 0% and 100%, so the name that players
    read would otherwise hint at a hidden Difficulty.
    """
    score = sheet.scores.get(method.ability, 0) if method.ability else 0
    able = prospect.settled is not Outcome.CANNOT
    if method.fine_print.helpers and method.ability:
        return able, score, prospect.bonus
    return (
        able,
        prospect.settled is Outcome.AUTOMATIC,
        prospect.naturals is not Naturals.ONLY_BEST,
        prospect.bonus + (prospect.target if prospect.under else 0),
        score,
    )
