"""The short ways of writing things that the Command box and the screen's boxes share."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from campaigns import limits
from campaigns.audience import Audience
from campaigns.errors import Refused
from campaigns.wording import folded, listed, with_minus_signs
from characters.models import Character
from characters.sheet import Ability
from rules.engine.fields import LARGEST_NUMBER
from rules.engine.prospect import Term
from rules.engine.task import TaskRule
from rules.models import Task
from tablescreen.table.models import Prep

T = TypeVar("T")

MOST_MODIFIERS = 10
NUMBER = re.compile(r"\d{1,9}", re.ASCII)
SIGNED = re.compile(r"[+-]\d{1,9}", re.ASCII)
FACES = re.compile(r"\d{1,9}(,\d{1,9})*", re.ASCII)
# A slip that must not pass for a word of a reason: a face, dice, "vs20", or "rain@n".
NOT_A_REASON = re.compile(r"[\d,]+$|\d*d\d|vs\d|.*@|.*[+-]\d|[+-]", re.IGNORECASE)


def words_of(text: str) -> list[str]:
    """Takes "pip, oda" as "pip,oda", and a phone's dashes as minus signs."""
    return re.sub(r"\s*,\s*(?![\s+-])", ",", with_minus_signs(text)).split()


def number(word: str, what: str) -> int:
    if not (NUMBER.fullmatch(word) or SIGNED.fullmatch(word)):
        raise Refused(f"{what} must be a number, not “{word}”.")
    return int(word)


def bounded(word: str, what: str) -> int:
    value = number(word, what)
    if abs(value) > LARGEST_NUMBER:
        raise Refused(f"{what} can be at most {LARGEST_NUMBER} either way.")
    return value


def real_die(text: str) -> int | None:
    return number(text.strip(), "Your die") if text.strip() else None


def faces(text: str) -> list[int]:
    """3,4 or 3 4"""
    return [number(face, "A face") for word in words_of(text) for face in word.split(",")]


def modifiers(words: Sequence[str]) -> tuple[Term, ...]:
    """-2 rain +2 mud"""
    found: list[Term] = []
    for word in (word.rstrip(",") for word in words):
        if SIGNED.fullmatch(word):
            found.append(Term(value=bounded(word, "A modifier")))
        elif not found or NOT_A_REASON.match(word):
            raise Refused(
                f"“{word}” is not a modifier or its reason. Write them like -2 rain +1 rope, "
                "after any face."
            )
        else:
            found[-1] = found[-1].but(label=f"{found[-1].label} {word}".strip())
    if len(found) > MOST_MODIFIERS:
        raise Refused(f"A roll takes at most {MOST_MODIFIERS} modifiers.")
    if any(len(term.label) > limits.NAME_LENGTH for term in found):
        raise Refused(f"A reason can be at most {limits.NAME_LENGTH} characters long.")
    return tuple(found)


def hit_points(word: str) -> tuple[int, bool]:
    """The amount, and whether it is a change (-3) rather than a total (7)."""
    return number(word, "Hit points"), bool(SIGNED.fullmatch(word))


def audience(word: str) -> Audience:
    start = word.removeprefix("@").lower()
    for choice in Audience:
        if start and choice.startswith(start):
            return choice
    raise Refused(f"“{word}” is not an audience. Use @everything, @attempt or @nothing.")


def character(word: str, party: Sequence[Character]) -> Character:
    """A seat number, the start of a name or, failing that, of one of its words."""
    if NUMBER.fullmatch(word):
        found = [c for c in party if c.seat == int(word)]
        if not found:
            raise Refused(f"Nobody has seat {word}.")
        return found[0]
    found = _matching(word, {character: character.name for character in party})
    if not found:
        raise Refused(f"Nobody's name starts with “{word}”. Type ? for the commands.")
    if len(found) > 1:
        names = listed((f"{c.name} (seat {c.seat})" for c in found[:6]), "or")
        raise Refused(f"“{word}” could be {names}.")
    return found[0]


def with_name_joined(words: list[str], party: Sequence[Character]) -> list[str]:
    """Takes the whole words of a name at the start, Brother Aldous, as one."""
    names = [folded(character.name).split() for character in party]
    for length in range(len(words) - 1, 1, -1):
        start = [folded(word) for word in words[:length]]
        if any(name[:length] == start for name in names):
            return [" ".join(words[:length]), *words[length:]]
    return words


def characters(word: str, party: Sequence[Character]) -> list[Character]:
    found = [character(name, party) for name in word.split(",")]
    if len(set(found)) < len(found):
        raise Refused(f"“{word}” names someone twice.")
    return found


def task(
    words: Sequence[str], library: Sequence[Task], prepared: Callable[[], Sequence[Prep]]
) -> Ability | Task | Prep:
    """An ability's three letters, a task or, failing those, something prepared."""
    typed = " ".join(words)
    if typed.upper() in Ability.__members__:
        return Ability(typed.upper())
    found = _only(typed, {task: task.definition["name"] for task in library})
    if found_anywhere := found or _only(typed, {prep: prep.name for prep in prepared()}):
        return found_anywhere
    for ability in Ability:
        if typed.lower() == ability.full_name.lower():
            return ability
    alike = [task.rule.name for task in library if _speaks_of(task.rule, words)]
    raise Refused(f"No task matches “{typed}”." + (f" Try {_one_of(alike)}." if alike else ""))


def _speaks_of(rule: TaskRule, words: Sequence[str]) -> bool:
    text = _plain(f"{rule.name} {rule.phrase.one} {rule.text}")
    return any(len(word) > 3 and f" {_plain(word)}" in f" {text}" for word in words)


def _only(typed: str, names: Mapping[T, str]) -> T | None:
    found = _matching(typed, names)
    if len(found) > 1:
        raise Refused(f"“{typed}” could be {_one_of([names[each] for each in found])}.")
    return found[0] if found else None


def _one_of(names: list[str]) -> str:
    return listed([*names[:5], "others"] if names[5:] else names, "or")


def _matching(typed: str, names: Mapping[T, str]) -> list[T]:
    """By the whole name, else its start, else the starts of some of its words in order."""
    start = _plain(typed)
    plain = {each: _plain(name) for each, name in names.items() if start}
    return (
        [each for each, name in plain.items() if name == start]
        or [each for each, name in plain.items() if name.startswith(start)]
        or [each for each, name in plain.items() if f" {start}" in name]
        or [each for each, name in plain.items() if _starts_words_of(start, name)]
    )


def _starts_words_of(typed: str, name: str) -> bool:
    words_left = iter(name.split())
    return all(any(word.startswith(start) for word in words_left) for start in typed.split())


def _plain(name: str) -> str:
    return " ".join(re.sub(r"[-/()]", " ", folded(name)).split())
