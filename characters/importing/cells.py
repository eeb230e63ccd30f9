"""Understanding one character's cells. Anything that is not taken literally gets a note."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from campaigns.lib import limits
from campaigns.lib.errors import Refused
from campaigns.lib.wording import with_minus_signs
from characters.importing.drafts import COLUMNS, Draft
from characters.importing.vocabulary import ANCESTRIES, CLASSES, split_ancestry
from characters.models import SCORE_FIELDS, Status
from characters.sheet import HIGHEST_LEVEL, HIGHEST_SCORE, LOWEST_SCORE
from characters.traits import distinct, first_match, trait_key

LONGEST_CELL = 1000
BLANKS = {"", "-", "--", "—", "?", "n/a", "#n/a", "na", "none", "null"}
NO_RESULT = "#FORMULA!"
_FAILED_FORMULAS = {NO_RESULT, "#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A"}
_WHOLE = r"(-?\d{1,6})(?:[.,]00?)?"
_SCORE = re.compile(
    rf"{_WHOLE}(?: ?(?:[(\[].*[)\]]|/? ?[+-]\d\d?))?|(18) ?/ ?(?:\d\d|100)%?(?: ?\(.*\))?"
)
_LEVEL = re.compile(rf"(?:(?:level|lvl|lv|l)\.? ?)?{_WHOLE}(?:st|nd|rd|th)?(?:[ -]?(?:level|lvl))?")
_HIT_POINTS = re.compile(rf"{_WHOLE}(?: ?(?:/|of|out of) ?{_WHOLE})?(?: ?hp)?")
_CLASS_LEVEL = re.compile(r"(.*?)[ (]*(?:level |lvl )?(\d{1,6})\)?", re.IGNORECASE)
_STATUSES = {"alive": "here", "active": "here", "absent": "away", "deceased": "dead"}


@dataclass
class Understood:
    values: dict[str, Any] = field(default_factory=dict)
    """Only what the cells give. A blank one changes nothing."""
    shown: dict[str, str] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def understand(draft: Draft, known_classes: Iterable[str]) -> Understood:
    cells = {name: tidied(draft.cells.get(name, "")) for name in COLUMNS}
    cells = {n: "" if n != "name" and text.lower() in BLANKS else text for n, text in cells.items()}
    result = Understood(notes=list(draft.notes))
    known = list(known_classes)
    if "ancestry" not in draft.cells:
        _spread_ancestry(cells, known)
    _spread_class(cells, known, result)
    _spread_hit_points(cells)
    for name, text in cells.items():
        result.shown[name] = text
        try:
            if len(text) > LONGEST_CELL:
                raise Refused(f"It is longer than {LONGEST_CELL:,} characters.")
            if text in _FAILED_FORMULAS:
                raise Refused("Its formula has no result in the file. Type the value here.")
            if text:
                value = result.values[name] = _READERS[name](text)
                joint = "/" if name == "classes" else ", "
                result.shown[name] = joint.join(value) if isinstance(value, list) else str(value)
        except Refused as refusal:
            result.problems[name] = str(refusal)
    result.notes += _liberties_taken(draft, result)
    if not cells["name"]:
        result.problems["name"] = "A name is needed."
    return result


def _liberties_taken(draft: Draft, result: Understood) -> Iterator[str]:
    for name, text in result.shown.items():
        given = tidied(draft.cells.get(name, ""))
        if given and given.casefold() != text.casefold() and name not in result.problems:
            if name == "hit_points" and re.search("/|of", given):
                text += f" of {result.shown['max_hit_points']}"
            if name == "classes" and re.search(r"\d", given):
                text += f", level {result.shown['level']}"
            yield f"{COLUMNS[name]} “{given}” is read as {text or 'blank'}."


def tidied(text: str) -> str:
    visible = re.sub(r"[\x00-\x1f\x7f\ufeff\u200b\ud800-\udfff]", " ", text[: LONGEST_CELL + 1])
    return " ".join(visible.split())


def _spread_ancestry(cells: dict[str, str], known: list[str]) -> None:
    """Dwarf Fighter, where there is no column for the ancestry."""
    ancestry, rest = split_ancestry(cells["classes"])
    if ancestry and rest[:1].isalpha() and not first_match(known, [cells["classes"]]):
        cells["ancestry"], cells["classes"] = ancestry, rest


def _spread_class(cells: dict[str, str], known: list[str], result: Understood) -> None:
    """A class cell may hold the levels too: Ftr3/Wiz2."""
    text = cells["classes"]
    names, levels = [], []
    for piece in filter(None, map(str.strip, re.split(r"[/|,+]", text))):
        if piece.isdecimal() and len(piece) < 7:
            levels.append(int(piece))
            continue
        if (
            not first_match(known, [piece])
            and (match := _CLASS_LEVEL.fullmatch(piece))
            and match[1]
        ):
            piece = match[1]
            levels.append(int(match[2]))
        usual = CLASSES.get(trait_key(piece), piece)
        names.append(first_match(known, [piece]) or first_match(known, [usual]) or usual)
    cells["classes"] = "/".join(names)
    result.notes += [
        f"{name} joins the campaign's classes."
        for name in distinct(names)
        if name not in (*known, *_FAILED_FORMULAS)
    ]
    if levels:
        cells["level"] = _agreed(cells["level"], max(levels), _level)
    if not cells["ancestry"] and len(names) == 1 and trait_key(names[0]) in ANCESTRIES:
        cells["ancestry"] = names[0]


def _spread_hit_points(cells: dict[str, str]) -> None:
    if match := _HIT_POINTS.fullmatch(_plain(cells["hit_points"])):
        cells["hit_points"] = match[1]
        if match[2]:
            cells["max_hit_points"] = _agreed(cells["max_hit_points"], int(match[2]), _maximum)


def _agreed(own: str, implied: int, read: Callable[[str], int]) -> str:
    """Two cells that disagree leave a question in one, for the Referee to answer."""
    try:
        return f"{own} or {implied}?" if own and read(own) != implied else str(implied)
    except Refused:
        return own


def _plain(text: str) -> str:
    return with_minus_signs(text).lower()


def _number(pattern: re.Pattern[str], text: str, lowest: int, highest: int, what: str) -> int:
    match = pattern.fullmatch(_plain(text))
    if match is None:
        is_date = re.search(r"\d{4}-\d\d-\d\d|\d-[a-z]{3}\b|[a-z]{3}-\d", _plain(text))
        hint = " A spreadsheet may have turned it into a date." if is_date else ""
        raise Refused(f"“{text[:40]}” is not {what}.{hint}")
    value = int(match[1] or match[2])
    if not lowest <= value <= highest:
        raise Refused(f"It must be from {lowest} to {highest}, not {value}.")
    return value


def _score(text: str) -> int:
    return _number(_SCORE, text, LOWEST_SCORE, HIGHEST_SCORE, "a score")


def _level(text: str) -> int:
    """Of several levels, the highest."""
    pieces = re.split(r" ?[/|] ?", text)
    return max(_number(_LEVEL, piece, 0, HIGHEST_LEVEL, "a level") for piece in pieces)


def _hit_points(text: str, lowest: int = -limits.HIT_POINTS) -> int:
    return _number(re.compile(_WHOLE), text, lowest, limits.HIT_POINTS, "a number of hit points")


def _maximum(text: str) -> int:
    return _hit_points(text, lowest=1)


def _name(text: str) -> str:
    if len(text) > limits.NAME_LENGTH:
        raise Refused(f"It can be at most {limits.NAME_LENGTH} characters long.")
    return text


def _status(text: str) -> str:
    status = _STATUSES.get(text.lower(), text.lower())
    if status not in Status.values:
        raise Refused(f"“{text[:40]}” is not here, away or dead.")
    return status


_READERS: dict[str, Callable[[str], Any]] = {
    "name": _name,
    "ancestry": lambda text: ANCESTRIES.get(trait_key(text)) or _name(text),
    "classes": lambda text: [_name(name) for name in distinct(text.split("/"))],
    "level": _level,
    **dict.fromkeys(SCORE_FIELDS.values(), _score),
    "hit_points": _hit_points,
    "max_hit_points": _maximum,
    "backgrounds": lambda text: [_name(name) for name in distinct(re.split("[,;]", text))],
    "status": _status,
}
