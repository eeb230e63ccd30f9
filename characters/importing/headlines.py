"""The words before a character's numbers: "Zoë the Bold, 3rd-level Dwarf Fighter"."""

import re

from characters.importing.vocabulary import ANCESTRIES, CLASSES, split_ancestry
from characters.traits import trait_key

_CLAUSES = re.compile(r"[,;:()\[\]—]| [-–] ")
_ORDINAL = r"(?:\d{1,2}(?:st|nd|rd|th)|0(?=-))"
_LEVEL = re.compile(
    rf"\b(?:level|lvl)\.? ?(\d+(?:/\d+)*)|\b({_ORDINAL}(?:/{_ORDINAL}){{0,3}})[ -](?:level|lvl)\b",
    re.I,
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
        holds_the_class = clauses[0][-1].isdecimal() and not any(map(_is_class, clauses[1:]))
        name, clauses[0] = _name_and_rest(clauses[0], alone=holds_the_class or not clauses[1:])
        cells |= {"name": name} if name else {}
    described = []
    for clause in filter(None, clauses):
        unread += [word for word in clause.split() if word.lower() in _ASIDES]
        clause = " ".join(word for word in clause.split() if word.lower() not in _ASIDES)
        ancestry, rest = split_ancestry(clause)
        if ancestry:
            cells.setdefault("ancestry", ancestry)
        # "Dwarf 3" and "a level 3 Dwarf" name the class.
        is_the_class = rest.isdecimal() or (not rest and "level" in cells and _is_class(ancestry))
        described.append(clause if is_the_class else rest)
    candidates = [text for text in described if text and not _OTHER_STATS.match(text)]
    known = sorted(filter(_is_class, candidates), key=lambda text: trait_key(text) in ANCESTRIES)
    unknown = [t for t in candidates if "level" in cells or re.fullmatch(r"\D{3,30} ?\d\d?", t)]
    if known or unknown:
        cells["classes"] = (known or unknown)[0]
    return cells, unread + [
        t for t in described if t not in ("", cells.get("classes"), cells.get("ancestry"))
    ]


def _is_class(text: str) -> bool:
    first = re.split(r"[/|\d]", text)[0]
    return trait_key(first) in CLASSES and (len(first.strip()) > 1 or first != text)


def _name_and_rest(clause: str, *, alone: bool) -> tuple[str, str]:
    """With no comma, a name ends where the description starts. "Bob the Thief" is a name."""
    words = clause.split()
    for index, word in enumerate(words[: 8 if alone else 1]):
        rest = " ".join(words[index:])
        describes = split_ancestry(rest)[0] or _is_class(rest) or _is_class(word)
        if describes and (index == 0 or words[index - 1].lower() != "the"):
            return " ".join(words[:index]), " ".join(words[index:])
    return clause, ""
