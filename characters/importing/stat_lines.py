"""Characters as modules, blogs and generators write them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from campaigns.lib import limits
from campaigns.lib.errors import Refused
from characters.importing.cells import LONGEST_CELL
from characters.importing.drafts import Draft, Findings
from characters.importing.headlines import read_headline
from characters.importing.vocabulary import (
    HEADINGS,
    SCORE_LABELS,
    SHORTEST_SCORE_LABELS,
    heading_key,
)
from characters.models import SCORE_FIELDS

_NUMBER = r"[+-]?\d{1,4}(?![\dd]|-\d)"
_SCORE = rf"\.? *[:=]? *(?P<value>{_NUMBER}(?:/\d\d%?)?)(?: *\([^()]*\))?"
_WORDS = r"character name|name|class|race|ancestry|species|background|occupation|level|lvl"
_FIELDS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b(?P<label>{'|'.join(SCORE_LABELS)}){_SCORE}",
        r"\b(?P<label>max hp|hit points|hp) *[:=]? *"
        rf"(?P<value>{_NUMBER}(?: *(?:/|of) *\d{{1,4}})?)",
        # A word's value runs to the next label, a wide gap or a semicolon.
        rf"\b(?P<label>{_WORDS}) *[:=] *(?P<value>[^\s;|][^;|]*?)"
        r"(?=[;|]|  |,? +[a-z]+ *:|, *[a-z]+ \d|$)",
    )
]
_HIT_POINTS_LAST = re.compile(r"[(,;] ?(?P<value>\d{1,4}(?:/\d{1,4})?) ?(?P<label>hp)\b\)?", re.I)
_SHORTEST = re.compile(rf"\b(?P<label>{'|'.join(SHORTEST_SCORE_LABELS)}){_SCORE}", re.IGNORECASE)
_SAVES = re.compile(r"\b(?:SV|saves?|saving throws):? *(?:[DWPBS] ?\d+,? *){5}", re.IGNORECASE)
_MARKUP = re.compile(r"[*_]|\[/?(?:b|i|u|size|color|font)\b[^\]]*\]|^\s*+(?:#+|[-•>]|\d+[.)]) ")
_NUMBERS = re.compile(r"(?<![\w/])\d{1,2}(?:[ ,/;]+\d{1,2}(?!\w))+")
_BACKWARDS = re.compile(rf"\b(\d\d?) ?({'|'.join(SCORE_LABELS)})\b", re.IGNORECASE)
_ENDS_IN_A_LABEL = re.compile(rf"\d ?(?:{'|'.join(SCORE_LABELS)})\b(?![ :=.]*\d)", re.IGNORECASE)
# A war dog's hit points, or "XP for next level", are not the character's own numbers.
_REMARK = re.compile(
    r"(?:equipment|gear|items|possessions|treasure|spells|notes?|languages|retainers|xp for)\b",
    re.I,
)
_CONTINUES = re.compile(
    r"(?:stats|abilities|ability scores|scores|attributes|combat|special)\b", re.I
)


class Line(NamedTuple):
    fields: dict[str, str]
    lead: str
    """The text before the first label."""
    rest: list[str]
    unlabelled: str


class Headline(NamedTuple):
    number: int
    cells: dict[str, str]
    unread: list[str]


def read_stat_lines(text: str) -> Findings:
    lines = text.splitlines()
    if len(lines) > limits.IMPORT_LINES:
        raise Refused(f"That text is past the limit of {limits.IMPORT_LINES:,} lines.")
    findings = Findings()
    prose: list[tuple[int, str]] = []
    after_a_gap = False
    for number, text in _joined(lines, findings):
        line = _split(text)
        if not (line.fields or line.unlabelled):
            after_a_gap = after_a_gap or not text
            if text:
                prose.append((number, text))
            continue
        headline, unread = (
            ({}, [line.lead]) if _CONTINUES.match(line.lead) else read_headline(line.lead)
        )
        above = None if "name" in {**headline, **line.fields} else _headline_above(prose)
        if not findings.drafts or _is_another(
            findings.drafts[-1], line, headline, above, after_a_gap
        ):
            if above:
                prose = [(n, words) for n, words in prose if n < above.number]
                headline, unread = above.cells | headline, above.unread + unread
            findings.add(Draft(f"Line {above.number if above else number}", headline))
        else:
            unread = [line.lead]
        draft = findings.drafts[-1]
        draft.cells |= line.fields
        draft.unlabelled = draft.unlabelled or line.unlabelled
        _ignore(findings, [*prose, (number, "; ".join(filter(None, (*unread, *line.rest))))])
        prose, after_a_gap = [], False
    if not findings.drafts:
        return _read_list(prose)
    _ignore(findings, prose)
    return findings


def _is_another(
    draft: Draft, line: Line, headline: dict[str, str], above: Headline | None, after_a_gap: bool
) -> bool:
    """In doubt it is another: a stray row shows in the preview, and borrowed numbers do not."""
    if line.fields.keys() & draft.cells.keys() or (line.unlabelled and draft.unlabelled):
        return True
    if "name" in headline and ("classes" in headline or not re.search(r"\d", headline["name"])):
        return True
    if above and (after_a_gap or "classes" in above.cells):
        return True
    has_scores = bool(draft.unlabelled or draft.cells.keys() & SCORE_FIELDS.values())
    introduces = "name" in line.fields or (
        after_a_gap and line.fields.keys() & {"classes", "ancestry"}
    )
    return has_scores and bool(introduces or "classes" in headline)


def _ignore(findings: Findings, lines: list[tuple[int, str]]) -> None:
    for number, words in lines:
        if words:
            findings.ignore(f"Line {number}: {words}")


def _read_list(lines: list[tuple[int, str]]) -> Findings:
    """Names with no numbers, one to a line. It is a party only if most lines name a class."""
    findings = Findings()
    headlines = [(number, *read_headline(words)) for number, words in lines]
    if 2 * sum("classes" in cells for _, cells, _ in headlines) >= len(headlines):
        for number, cells, unread in headlines:
            findings.add(Draft(f"Line {number}", cells))
            _ignore(findings, [(number, "; ".join(unread))])
    return findings


def _joined(lines: list[str], findings: Findings) -> Iterator[tuple[int, str]]:
    """Numbered lines without markup. Six labels over six numbers become one line."""
    labels: list[str] = []
    for number, raw in enumerate(lines, start=1):
        if raw[LONGEST_CELL:].strip():
            findings.ignore(f"Line {number}, past its first {LONGEST_CELL:,} characters")
        line = _MARKUP.sub("", raw[:LONGEST_CELL])
        line = re.sub(r"\s{2,}|\t", "  ", line).replace("\xa0", " ").strip()
        if _ENDS_IN_A_LABEL.search(line) and len(_BACKWARDS.findall(line)) == len(SCORE_FIELDS):
            line = _BACKWARDS.sub(r"\2 \1", line)
        words = re.sub(r"\([^()]*\)|\|", " ", line).split()
        if len(words) == len(SCORE_FIELDS) and all(w.lower() in SCORE_LABELS for w in words):
            labels = words
        elif len(words) == len(labels) > 0:
            yield number, " ".join(f"{label} {w}" for label, w in zip(labels, words, strict=True))
            labels = []
        else:
            yield number, line


def _split(line: str) -> Line:
    if _REMARK.match(line):
        return Line({}, line, [], "")
    matches = [match for pattern in _FIELDS for match in pattern.finditer(line)]
    # Beside a labelled number, "(11 hp)" is a war dog's.
    is_labelled = _FIELDS[1].search(line)
    matches += [m for m in _HIT_POINTS_LAST.finditer(line) if not (is_labelled and "(" in m[0])]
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
    return Line(found, lead, rest, unlabelled)


def _headline_above(prose: list[tuple[int, str]]) -> Headline | None:
    """The line just before the numbers or, if it has no name, that and the one before it."""
    for count in (1, 2):
        if len(prose) >= count:
            cells, unread = read_headline(", ".join(words for _, words in prose[-count:]))
            first = prose[-count][1]
            is_a_remark = _REMARK.match(first) or (":" in first and "classes" not in cells)
            if cells and not is_a_remark and ("name" in cells or len(prose) == count):
                return Headline(prose[-count][0], cells, unread)
    return None
