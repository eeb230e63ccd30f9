"""Finding a character, a task or a feature by as little of its name as will do."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from campaigns.lib.errors import Refused
from campaigns.lib.wording import folded_name, listed, name_words
from characters.models import Character
from characters.sheet import Ability
from rules.engine.task import TaskRule
from rules.models import Task
from tablescreen.table.dungeon.features import Feature
from tablescreen.table.grammar.shorthand import NUMBER

T = TypeVar("T")
Match = Callable[[str, str], bool]


class Unknown(Refused):
    """The words name nobody or nothing, so they may be another command's."""


def character(word: str, party: Sequence[Character]) -> Character:
    """A seat number, the start of a name or, failing that, of one of its words."""
    if NUMBER.fullmatch(word):
        found = [c for c in party if c.seat == int(word)]
        if not found:
            raise Unknown(f"Nobody has seat {word}.")
        return found[0]
    found = _matching(word, {character: character.name for character in party}, CLOSELY)
    if not found:
        raise Unknown(f"Nobody's name starts with “{word}”. Type ? for the commands.")
    if len(found) > 1:
        names = listed((f"{c.name} (seat {c.seat})" for c in found[:6]), "or")
        raise Refused(f"“{word}” could be {names}.")
    return found[0]


def with_name_joined(words: list[str], names: Iterable[str], spare: int = 1) -> list[str]:
    """Takes a name at the start, such as Guard 2, as one word. It leaves `spare` words apart."""
    known = [f"{folded_name(name)} " for name in names]
    joined, *rest = words
    while len(rest) > spare:
        longer = folded_name(f"{joined.split(',')[-1]} {rest[0].split(',')[0]}")
        if not any(name.startswith(f"{longer} ") for name in known):
            break
        joined += f" {rest.pop(0)}"
    return [joined, *rest]


def characters(word: str, party: Sequence[Character]) -> list[Character]:
    found = [character(name, party) for name in word.split(",")]
    if len(set(found)) < len(found):
        raise Refused(f"“{word}” names someone twice.")
    return found


class Named(NamedTuple):
    """A task or a feature, under the name that it has or one that it had."""

    thing: Task | Feature
    name: str


def task(
    words: Sequence[str],
    library: Sequence[Task],
    features: Sequence[Feature] = (),
    elsewhere: Sequence[Feature] | None = None,
) -> Ability | Task | Feature:
    """In a room, its features beat a task's later words, and those `elsewhere` come last."""
    typed = " ".join(words)
    if typed.upper() in Ability.__members__:
        return Ability(typed.upper())
    tasks, at_hand = as_named(library), as_named(features)
    if elsewhere is not None and _matching(typed, {f: f.name for f in at_hand}, CLOSELY):
        tasks = [task for task in tasks if name_words(task.name).startswith(name_words(typed))]
    found = best_matches(typed, [*tasks, *at_hand]) or best_matches(
        typed, as_named(elsewhere or ())
    )
    if len(found) > 1:
        raise Refused(_could_be(typed, found))
    if found:
        return found[0].thing
    for ability in Ability:
        if typed.lower() == ability.full_name.lower():
            return ability
    alike = [task.rule.name for task in library if _speaks_of(task.rule, words)]
    raise Unknown(f"No task matches “{typed}”." + (f" Try {_one_of(alike)}." if alike else ""))


def _could_be(typed: str, found: Sequence[Named]) -> str:
    different = list(dict.fromkeys(each.name for each in found))
    if different[1:]:
        return f"“{typed}” could be {_one_of(different)}."
    return f"There is more than one {different[0]}. Go to its room, or choose it on the screen."


def as_named(things: Iterable[Task | Feature]) -> list[Named]:
    return [Named(t, t.name if isinstance(t, Feature) else t.definition["name"]) for t in things]


def best_matches(typed: str, candidates: Sequence[Named]) -> list[Named]:
    """A feature, by its whole name, beats a task, which may be far less secret."""
    tasks = {each: each.name for each in candidates if isinstance(each.thing, Task)}
    features = {each: each.name for each in candidates if isinstance(each.thing, Feature)}
    return (
        _matching(typed, features, [_is_whole])
        or _matching(typed, tasks, CLOSELY)
        or _matching(typed, features, CLOSELY)
        or _matching(typed, tasks | features, [_starts_words])
    )


def fits(typed: str, name: str) -> bool:
    """In the loosest way."""
    return bool(_matching(typed, {name: name}, [_starts_words]))


def all_matches(typed: str, candidates: Sequence[Named]) -> list[Named]:
    """The loosest way takes in all the others."""
    if typed.upper() in Ability.__members__:
        return []
    return _matching(typed, {each: each.name for each in candidates}, [_starts_words])


def only_match(typed: str, names: Mapping[T, str]) -> T | None:
    found = _matching(typed, names, [*CLOSELY, _starts_words])
    if len(found) > 1:
        raise Refused(f"“{typed}” could be {_one_of(sorted(names[each] for each in found))}.")
    return found[0] if found else None


def _speaks_of(rule: TaskRule, words: Sequence[str]) -> bool:
    text = name_words(f"{rule.name} {rule.phrase.one} {rule.text}")
    return any(len(word) > 3 and f" {name_words(word)}" in f" {text}" for word in words)


def _one_of(names: list[str]) -> str:
    return listed([*names[:5], "others"] if names[5:] else names, "or")


_words_of = lru_cache(maxsize=2048)(name_words)
"""Every roll by command matches the same names several times."""


def _matching(typed: str, names: Mapping[T, str], ways: Sequence[Match]) -> list[T]:
    """Those that match in the first way that any does."""
    start = name_words(typed)
    plain = {each: _words_of(name) for each, name in names.items() if start}
    found = ([each for each, name in plain.items() if matches(start, name)] for matches in ways)
    return next(filter(None, found), [])


def _is_whole(typed: str, name: str) -> bool:
    return name == typed


def _starts_words(typed: str, name: str) -> bool:
    """find traps"""
    words_left = iter(name.split())
    return all(any(word.startswith(start) for word in words_left) for start in typed.split())


CLOSELY: list[Match] = [
    _is_whole,
    lambda typed, name: name.startswith(typed),
    lambda typed, name: f" {typed}" in name,
]
