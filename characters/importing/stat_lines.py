"""Characters as modules, blogs and generators write them."""

import re
from collections.abc import Iterator

from campaigns.errors import Refused
from characters.importing.cells import LONGEST_CELL
from characters.importing.drafts import Draft, Reading
from characters.importing.headlines import read_headline
from characters.importing.vocabulary import (
    HEADINGS,
    SCORE_LABELS,
    SHORTEST_SCORE_LABELS,
    heading_key,
)
from characters.models import SCORE_FIELDS

MOST_LINES = 20_000
_NUMBER = r"[+-]?\d{1,4}(?![\dd]|-\d)"
_SCORE = rf"\.? *[:=]? *(?P<value>{_NUMBER}(?:/\d\d%?)?)(?: *\([^()]*\))?"
_WORDS = r"character name|name|class|race|ancestry|species|background|occupation|level|lvl"
_FIELDS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b(?P<label>{'|'.join(SCORE_LABELS)}){_SCORE}",
        r"\b(?P<label>max hp|hit points|hp) *[:=]? *"
        rf"(?P<value>{_NUMBER}(?: *(?:/|of) *\d{{1,4}})?)",
        r"\((?P<value>\d{1,4}) ?(?P<label>hp)\)",
        # A word's value runs to the next label, a wide gap or a semicolon.
        rf"\b(?P<label>{_WORDS}) *[:=] *(?P<value>[^\s;|][^;|]*?)"
        r"(?=[;|]|  |,? +[a-z]+ *:|, *[a-z]+ \d|$)",
    )
]
_SHORTEST = re.compile(rf"\b(?P<label>{'|'.join(SHORTEST_SCORE_LABELS)}){_SCORE}", re.IGNORECASE)
_SAVES = re.compile(r"\bSV:? *(?:[DWPBS] ?\d+ *){5}", re.IGNORECASE)
_NUMBERS = re.compile(r"(?<![\w/])\d{1,2}(?:[ ,/;]+\d{1,2}(?!\w))+")


def read_stat_lines(text: str) -> Reading:
    lines = text.splitlines()
    if len(lines) > MOST_LINES:
        raise Refused(f"That text is past the limit of {MOST_LINES:,} lines.")
    reading, draft = Reading(), None
    prose: list[tuple[int, str]] = []
    for number, line in _joined(lines):
        found, lead, rest, unlabelled = _split(line)
        if not (found or unlabelled):
            prose += [(number, line)] * bool(line)
            continue
        repeats = draft is None or bool(found.keys() & draft.cells.keys())
        repeats = repeats or bool(unlabelled and draft and draft.unlabelled)
        own, unread = read_headline(lead)
        is_headed = (
            draft is not None and _has_scores(draft) and ("name" in found or "classes" in own)
        )
        above = _headline_above(prose) if "name" not in {**own, **found} else None
        if (
            draft is None
            or repeats
            or is_headed
            or (above and "classes" in above[1] and _has_scores(draft))
        ):
            draft = reading.add(Draft(f"Line {above[0] if above else number}"))
            if above:
                draft.cells |= above[1]
                unread += above[2]
                prose = [(n, words) for n, words in prose if n < above[0]]
            draft.cells |= own
        else:
            unread = [lead]
        draft.cells |= found
        draft.unlabelled = draft.unlabelled or unlabelled
        for skipped, words in (*prose, (number, "; ".join(filter(None, (*unread, *rest))))):
            if words:
                reading.ignore(f"Line {skipped}: {words}")
        prose = []
    for skipped, words in prose:
        reading.ignore(f"Line {skipped}: {words}")
    return reading


def _has_scores(draft: Draft) -> bool:
    return bool(draft.unlabelled or draft.cells.keys() & SCORE_FIELDS.values())


def _joined(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Numbered lines without markup. Six labels over six numbers become one line."""
    labels: list[str] = []
    for number, raw in enumerate(lines, start=1):
        line = re.sub(r"[*_]|^\s*(?:#+|[-•>]) ", "", raw[:LONGEST_CELL]).replace("\t", "  ")
        line = line.replace("\xa0", " ").strip()
        words = re.sub(r"\(.*?\)|\|", " ", line).split()
        if len(words) == len(SCORE_FIELDS) and all(w.lower() in SCORE_LABELS for w in words):
            labels = words
        elif len(words) == len(labels) > 0:
            yield number, " ".join(f"{label} {w}" for label, w in zip(labels, words, strict=True))
            labels = []
        else:
            yield number, line


def _split(line: str) -> tuple[dict[str, str], str, list[str], str]:
    """A line's labelled fields, the text before them, what is left, and any six bare scores."""
    matches = [match for pattern in _FIELDS for match in pattern.finditer(line)]
    if not _FIELDS[0].search(line):
        # Single letters are scores only as a full set: D, W and S are saving throws too.
        shortest = list(_SHORTEST.finditer(_SAVES.sub(lambda saves: " " * len(saves[0]), line)))
        if len({HEADINGS[match["label"].lower()] for match in shortest}) == len(SCORE_FIELDS):
            matches += shortest
    found: dict[str, str] = {}
    gaps, end = [], 0
    for match in sorted(matches, key=lambda match: match.start()):
        name = HEADINGS[heading_key(match["label"])]
        if match.start() >= end and name not in found:
            found[name] = match["value"].strip(" ,")
            gaps.append(line[end : match.start()])
            end = match.end()
    gaps.append(line[end:])
    unlabelled = ""
    for index, gap in enumerate(gaps if not found.keys() & SCORE_FIELDS.values() else ()):
        for run in _NUMBERS.finditer(gap):
            if len(scores := re.findall(r"\d+", run[0])) == len(SCORE_FIELDS) and not unlabelled:
                unlabelled, gaps[index] = " ".join(scores), gap.replace(run[0], " ", 1)
    lead, *rest = (gap.strip(" ,;:.|") for gap in gaps)
    return found, lead, rest, unlabelled


def _headline_above(prose: list[tuple[int, str]]) -> tuple[int, dict[str, str], list[str]] | None:
    """The line just before the numbers or, if it has no name, that and the one before it."""
    for count in (1, 2):
        if len(prose) >= count:
            cells, unread = read_headline(", ".join(words for _, words in prose[-count:]))
            is_a_remark = ":" in prose[-count][1] and "classes" not in cells
            if cells and not is_a_remark and ("name" in cells or len(prose) == count):
                return prose[-count][0], cells, unread
    return None
