"""The words before a character's numbers: "Zoë the Bold, 3rd-level Dwarf Fighter"."""

import re

from characters.importing.vocabulary import ANCESTRIES, CLASSES
from characters.traits import trait_key

_CLAUSES = re.compile(r"[,;:()\[\]—]| [-–] ")
_LEVEL = re.compile(
    r"\b(?:level|lvl)\.? ?(\d+(?:/\d+)*)|\b(\d+)(?:st|nd|rd|th)[ -](?:level|lvl)\b", re.I
)
_OTHER_STATS = re.compile(
    r"(?:hd|ac|aac|mv|xp|cl|ml|sv|thac0|att?k?|save|move|age)\b\W*\w*\d|(?-i:AL) ", re.I
)
_ASIDES = {"male", "female", "lawful", "neutral", "chaotic", "good", "evil", "a", "an"}


def read_headline(text: str) -> tuple[dict[str, str], list[str]]:
    """The cells that it gives, and the words that it leaves."""
    cells: dict[str, str] = {}
    unread: list[str] = []
    if level := _LEVEL.search(text):
        cells["level"], text = level[1] or level[2], text.replace(level[0], " ", 1)
    clauses = [" ".join(clause.split()) for clause in _CLAUSES.split(text) if clause.strip()]
    if clauses and not _OTHER_STATS.match(clauses[0]):
        name, clauses[0] = _name_and_rest(clauses[0], alone=len(clauses) == 1)
        cells |= {"name": name} if name else {}
    for clause in filter(None, clauses):
        words = clause.split()
        unread += [word for word in words if word.lower() in _ASIDES]
        words = [word for word in words if word.lower() not in _ASIDES]
        if words and trait_key(words[0]) in ANCESTRIES and not (words[1:] and words[1].isdecimal()):
            cells.setdefault("ancestry", words[0])
            is_the_class = not words[1:] and "level" in cells and _is_class(words[0])
            words = words if is_the_class and clause is clauses[-1] else words[1:]
        rest = " ".join(words)
        is_class = (
            _is_class(rest)
            or re.fullmatch(r"[^\d]{3,30} ?\d\d?", rest)
            or ("level" in cells and rest)
        )
        if is_class and "classes" not in cells and not _OTHER_STATS.match(rest):
            cells["classes"] = rest
        elif rest:
            unread.append(rest)
    return cells, unread


def _is_class(text: str) -> bool:
    first = re.split(r"[/|\d]", text)[0]
    return trait_key(first) in CLASSES and (len(first.strip()) > 1 or first != text)


def _name_and_rest(clause: str, *, alone: bool) -> tuple[str, str]:
    """With no comma, a name ends where the description starts. "Bob the Thief" is a name."""
    words = clause.split()
    for index, word in enumerate(words if alone else words[:1]):
        describes = (
            trait_key(word) in ANCESTRIES or _is_class(" ".join(words[index:])) or _is_class(word)
        )
        if describes and (index == 0 or words[index - 1].lower() != "the"):
            return " ".join(words[:index]), " ".join(words[index:])
    return clause, ""
