"""Exact odds, found by judging every face."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from rules.engine.dice import parse_dice
from rules.engine.prospect import Prospect, Term


@dataclass(frozen=True)
class Odds:
    chance: Fraction
    needs: int | None
    """The worst face that still succeeds, if a die is rolled and any does."""

    @cached_property
    def percent(self) -> int:
        """Rounded, but never to 0 or 100 unless that is exact."""
        if self.chance in (0, 1):
            return int(self.chance) * 100
        return min(99, max(1, int(self.chance * 100 + Fraction(1, 2))))

    @property
    def in_six(self) -> str:
        sixths = self.chance * 6
        if sixths.denominator == 1:
            return f"{sixths} in 6"
        nearest = int(sixths + Fraction(1, 2))
        return {0: "under 1 in 6", 6: "over 5 in 6"}.get(nearest, f"about {nearest} in 6")


def odds(prospect: Prospect) -> Odds:
    """Labels change no odds, and without them most of a party share one answer."""
    return _odds(prospect.but(terms=_as_terms(prospect.bonus), modifiers=(), reason=""))


@lru_cache(maxsize=256)
def _as_terms(bonus: int) -> tuple[Term]:
    return (Term(value=bonus),)


@lru_cache(maxsize=4096)
def _odds(prospect: Prospect) -> Odds:
    if prospect.settled:
        return Odds(Fraction(prospect.settled.passes), None)
    ways = _ways(prospect.dice)
    passing = [face for face in ways if prospect.judge(face).outcome.passes]
    worst = max if prospect.under else min
    chance = Fraction(sum(ways[face] for face in passing), sum(ways.values()))
    return Odds(chance, worst(passing, default=None))


@lru_cache(maxsize=64)
def _ways(dice: str) -> Mapping[int, int]:
    """In how many ways the dice can add up to each face."""
    ways = Counter({0: 1})
    for sides in parse_dice(dice).sides:
        so_far, ways = ways, Counter()
        for total, count in so_far.items():
            for face in range(1, sides + 1):
                ways[total + face] += count
    return ways
