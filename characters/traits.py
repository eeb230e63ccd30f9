"""Traits are the words that a task can favour: classes, features, ancestry and backgrounds."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from campaigns.lib.wording import folded

OTHER_NAMES = {
    "assassin": ("asn",),
    "cleric": ("clr",),
    "druid": ("drd",),
    "dwarf": ("dwarven", "dwarves"),
    "elf": ("elven", "elves"),
    "fighter": ("fightingman", "fightingwoman", "ftr"),
    "halfling": ("hobbit",),
    "magicuser": ("mu",),
    "paladin": ("pal",),
    "ranger": ("rgr",),
    "thief": ("thf", "thieves"),
}
_USUAL_NAME = {other: usual for usual, others in OTHER_NAMES.items() for other in others}


# Room for the features of 200 classes, and for as many other traits again.
@lru_cache(maxsize=2**15)
def trait_key(trait: str) -> str:
    """The form in which two spellings of one trait are equal."""
    key = "".join(filter(str.isalnum, folded(trait))) or folded(trait)
    return _USUAL_NAME.get(key, key)


def distinct(traits: Iterable[str]) -> tuple[str, ...]:
    """The first spelling of each trait, in order."""
    first: dict[str, str] = {}
    for trait in traits:
        if trait.strip():
            first.setdefault(trait_key(trait), trait.strip())
    return tuple(first.values())


class HeldTraits(tuple[str, ...]):
    """Traits that are searched again and again, and so keep their keys."""

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(map(trait_key, self))


def first_match(wanted: Iterable[str], held: Iterable[str]) -> str | None:
    keys = held.keys if isinstance(held, HeldTraits) else set(map(trait_key, held))
    return next((trait for trait in wanted if trait_key(trait) in keys), None)
