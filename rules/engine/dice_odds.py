"""In how many ways dice can give each total."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod

from rules.engine.dice import Dice, Digits, Pool

Ways = Mapping[int, int]

MOST_STEPS = 300_000
"""For any one sum or pool, so that no dice keep the server busy."""


class Uncountable(Exception):
    """The dice explode, or have too many totals."""


@lru_cache(maxsize=64)
def ways(dice: Dice) -> Ways:
    found: Ways = {dice.constant: 1}
    for addend in dice.addends:
        scaled: Counter[int] = Counter()
        for total, count in _unscaled(addend.dice).items():
            scaled[addend.scaled(total)] += count
        found = added(found, scaled)
    return found


def added(one: Ways, other: Ways) -> Ways:
    if len(one) * len(other) > MOST_STEPS:
        raise Uncountable
    found: Counter[int] = Counter()
    for (this, these), (that, those) in product(one.items(), other.items()):
        found[this + that] += these * those
    return found


def _unscaled(dice: Pool | Digits | Dice) -> Ways:
    match dice:
        case Dice():
            return ways(dice)
        case Digits():
            return {int("".join(faces)): 1 for faces in product("123456", repeat=dice.count)}
        case Pool(explodes=True):
            raise Uncountable
        case Pool():
            return _summed(dice) if dice.keep == dice.count else _kept(dice)


def _summed(pool: Pool) -> Ways:
    if comb(pool.count, 2) * pool.sides**2 > 2 * MOST_STEPS:
        raise Uncountable
    found: Ways = {0: 1}
    for _ in range(pool.count):
        found = added(found, dict.fromkeys(range(1, pool.sides + 1), 1))
    return found


def _kept(pool: Pool) -> Ways:
    if comb(pool.sides + pool.count - 1, pool.count) * pool.count > MOST_STEPS:
        raise Uncountable
    found: Counter[int] = Counter()
    for faces in combinations_with_replacement(range(1, pool.sides + 1), pool.count):
        kept = faces[: pool.keep] if pool.keep_lowest else faces[-pool.keep :]
        found[sum(kept)] += factorial(pool.count) // prod(map(factorial, Counter(faces).values()))
    return found
