"""The line above the rooms that says what wanders."""

import re
from dataclasses import dataclass

from campaigns.lib.errors import Refused
from rules.random_tables.reading.markup import plain

WANDERING_LINE = re.compile(r"(?im)^([-*#> ]*+wandering(?: monsters)?\**+:\**+ *+)(.{0,300}+)$")
_CHANCE = re.compile(
    r"(?i)\b(?:1[-–])?(\d{1,3})(?:[- ]in[- ](?:1?d)?| on (?:a |1)?d)6\b(?: chance)?"
)
_PERIOD = re.compile(r"(?i)\b(?:check(?:ed)? )?(?:every|each|per) (?:(\d{1,3}|[a-z]+) )?turns?\b")
_COUNTS = {"": 1, "other": 2, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}
_COUNTS |= {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}


@dataclass
class WanderingRead:
    table: str = ""
    in_six: int | None = None
    turns: int | None = None


def read_wandering(opening: str) -> WanderingRead:
    line = WANDERING_LINE.search(opening)
    text = plain(line[2]) if line else ""
    chance, period = _CHANCE.search(text), _PERIOD.search(text)
    in_six, turns = int(chance[1]) if chance else None, None
    if period:
        count = (period[1] or "").lower()
        turns = int(count) if count.isdecimal() else _COUNTS.get(count)
    if in_six not in (None, *range(1, 7)) or turns == 0:
        raise Refused("Wandering monsters come 1 to 6 times in 6, every turn or more seldom.")
    table = _CHANCE.sub("", text if turns is None else _PERIOD.sub("", text))
    return WanderingRead(re.sub(r"\([ ,;]*\)", "", table).strip(" ,;.[]"), in_six, turns)


def odds_in(prose: str) -> str:
    """Its words for how often they come, each after a comma."""
    return "".join(f", {m[0]}" for each in (_CHANCE, _PERIOD) if (m := each.search(prose)))


def with_wandering_table(opening: str, name: str) -> str:
    typed = read_wandering(opening).table
    return WANDERING_LINE.sub(
        lambda line: line[1] + line[2].replace(typed, name, 1), opening, count=1
    )
