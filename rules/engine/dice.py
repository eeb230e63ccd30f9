"""Dice expressions: 2d6+1, d%, 3d6x10, 4d6kh3."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from campaigns.lib import limits
from campaigns.lib.errors import Refused
from campaigns.lib.values import Value
from campaigns.lib.wording import counted, with_minus_signs

Roller = Callable[[int], int]
"""Rolls one die with the given number of sides."""

_POOL = re.compile(
    r"(?P<count>\d{0,6})d(?P<sides>\d{1,6}|%)"
    r"(?:k(?P<end>[hl])(?P<keep>\d{1,6}))?(?:\s*[x×*]\s*(?P<times>\d{1,6}))?",
    re.ASCII,
)
_NUMBER = re.compile(r"\d{1,6}", re.ASCII)


class Throw(Value):
    """What the dice showed. Real dice of which only the total was typed have no faces."""

    total: int
    faces: tuple[int, ...] = ()
    real: bool = False


class Generator(Protocol):
    def randint(self, a: int, b: int) -> int: ...


def roller(generator: Generator) -> Roller:
    return lambda sides: generator.randint(1, sides)


@dataclass(frozen=True)
class Pool:
    """Dice of one size, of which the highest or lowest may be kept."""

    count: int
    sides: int
    keep: int
    keep_lowest: bool = False
    times: int = 1

    def total(self, faces: Sequence[int]) -> int:
        return sum(sorted(faces, reverse=not self.keep_lowest)[: self.keep]) * self.times

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides}"
        if self.keep < self.count:
            text += f"k{'l' if self.keep_lowest else 'h'}{self.keep}"
        return text if abs(self.times) == 1 else f"{text}x{abs(self.times)}"


@dataclass(frozen=True)
class Dice:
    pools: tuple[Pool, ...]
    constant: int = 0

    @property
    def sides(self) -> list[int]:
        """The size of each die, in the order written."""
        return [pool.sides for pool in self.pools for _ in range(pool.count)]

    @property
    def lowest(self) -> int:
        return self.constant + sum(min(_extremes(pool)) for pool in self.pools)

    @property
    def highest(self) -> int:
        return self.constant + sum(max(_extremes(pool)) for pool in self.pools)

    def throw(self, roll: Roller) -> Throw:
        return self._read([roll(sides) for sides in self.sides], real=False)

    def typed_faces(self, faces: Sequence[int]) -> Throw:
        if len(faces) != len(self.sides):
            raise Refused(f"{self} needs {counted(len(self.sides), 'face')}, not {len(faces)}.")
        for face, sides in zip(faces, self.sides, strict=True):
            if not 1 <= face <= sides:
                raise Refused(f"A d{sides} shows 1 to {sides}, not {face}.")
        return self._read(faces, real=True)

    def typed_total(self, total: int) -> Throw:
        if not self.lowest <= total <= self.highest:
            raise Refused(f"{self} shows {self.lowest} to {self.highest}, not {total}.")
        return Throw(total=total, real=True)

    def _read(self, faces: Sequence[int], *, real: bool) -> Throw:
        unread = iter(faces)
        totals = (pool.total([next(unread) for _ in range(pool.count)]) for pool in self.pools)
        return Throw(total=self.constant + sum(totals), faces=tuple(faces), real=real)

    def __str__(self) -> str:
        text = "".join(f"{'-' if pool.times < 0 else '+'}{pool}" for pool in self.pools)
        if self.constant or not self.pools:
            text += f"{self.constant:+}"
        return text.removeprefix("+")


def dice_name(dice: str) -> str:
    """As people say it: d20, 2d6."""
    return dice.removeprefix("1") if dice.startswith("1d") else dice


def _extremes(pool: Pool) -> tuple[int, int]:
    return pool.keep * pool.times, pool.keep * pool.sides * pool.times


@lru_cache(maxsize=256)
def parse_dice(text: str) -> Dice:
    """Understands the whole text or refuses it. A bare number is dice with no pools."""
    if len(text) > limits.COMMAND_LENGTH:
        raise Refused(f"Dice can be at most {limits.COMMAND_LENGTH} characters long.")
    written = with_minus_signs(text).lower().strip()
    pieces = re.split(r"([+-])", f"0{written}" if written.startswith("-") else written)
    pools, constant = [], 0
    for sign, piece in zip(["+", *pieces[1::2]], pieces[::2], strict=True):
        direction = -1 if sign == "-" else 1
        if _NUMBER.fullmatch(piece.strip()):
            constant += direction * int(piece)
        elif match := _POOL.fullmatch(piece.strip()):
            pools.append(_pool(match, direction))
        else:
            raise Refused(f"“{text.strip()}” is not dice. Write them like 2d6+1, d% or 4d6kh3.")
    if sum(pool.count for pool in pools) > limits.DICE:
        raise Refused(f"Roll at most {limits.DICE} dice at once.")
    return Dice(tuple(pools), constant)


def _pool(match: re.Match[str], direction: int) -> Pool:
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    keep = int(match["keep"] or count)
    times = int(match["times"] or 1)
    if count < 1 or times < 1:
        raise Refused(f"“{match[0]}” rolls nothing.")
    if not 2 <= sides <= limits.DIE_SIDES:
        raise Refused(f"A die has 2 to {limits.DIE_SIDES:,} sides, not {sides}.")
    if not 1 <= keep <= count:
        raise Refused(f"“{match[0]}” can keep 1 to {count} of its dice, not {keep}.")
    return Pool(count, sides, keep, match["end"] == "l", times * direction)
