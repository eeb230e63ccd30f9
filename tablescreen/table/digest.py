"""A session in brief, from the standing entries of one side's log."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, Window
from django.db.models.functions import Length, RowNumber

from campaigns.lib.wording import listed, shortened
from campaigns.log import queries
from campaigns.log.highlights import Highlight, Topic
from campaigns.log.records import Part
from campaigns.models import Entry, GameSession, PublicSession
from campaigns.sides import CampaignSide
from rules.state import CampaignState
from tablescreen.table.attendance import attendance
from tablescreen.table.entries.records import read

MOST_ENTRIES = 200
"""Of each topic, the latest."""
LONGEST_NAME, LONGEST_SENTENCE = 60, 160


class Heading(NamedTuple):
    title: str
    room: int
    """In characters. Those that players can have come to well under a chat message's 2,000."""
    has_names: bool = False


PRESENT = "present"
HEADINGS = {
    Topic.DEATHS: Heading("Died", 200, has_names=True),
    Topic.LEVELS: Heading("New levels", 200, has_names=True),
    PRESENT: Heading("With", 250, has_names=True),
    Topic.PLACES: Heading("Places", 250, has_names=True),
    Topic.NOTES: Heading("Notes", 420),
    Topic.ROLLS: Heading("Rolls that mattered", 280),
    Topic.LOOSE_ENDS: Heading("Loose ends", 1_500),
}


class Section(NamedTuple):
    topic: str
    title: str
    names: str = ""
    sentences: Sequence[str] = ()


@dataclass(frozen=True)
class Digest:
    present: dict[UUID, str]
    sections: list[Section]

    def lines(self) -> Iterator[str]:
        """As plain text, with nothing escaped."""
        for section in self.sections:
            yield f"{section.title}: {section.names}".strip()
            yield from (f"• {sentence}" for sentence in section.sentences)


def digest(
    state: CampaignState,
    campaign_side: CampaignSide,
    session: GameSession | PublicSession,
    flagged: Iterable[Entry] = (),
) -> Digest:
    present = attendance(state, campaign_side, session)
    bodies, cut_short = _read(campaign_side, session)
    found = _standing(
        highlight
        for body, topics in (*_first_room(campaign_side, session), *bodies)
        for highlight in read(body).highlights()
        if highlight.topic in topics
    )
    flags = (f"Flagged: {read(entry.body).headline()}" for entry in flagged)
    found += [Highlight(topic=Topic.LOOSE_ENDS, text=text, weight=1) for text in flags]
    items = {PRESENT: [(name, -float(seat)) for seat, name in enumerate(present.values())]}
    for highlight in found:
        items.setdefault(highlight.topic, []).append((highlight.text, highlight.weight))
    sections = [_section(t, items[t], t in cut_short) for t in HEADINGS if items.get(t)]
    return Digest(present, sections)


def _first_room(
    campaign_side: CampaignSide, session: GameSession | PublicSession
) -> list[tuple[Any, set[str]]]:
    """Entering a room starts no session. One begins in the last that was chosen before it."""
    log = queries.entries(campaign_side)
    first = log.filter(session=session.pk).order_by("position").values("position")[:1]
    move_or_play = Q(kind="room", void=False) | Q(session__isnull=False)
    last = log.filter(move_or_play, position__lt=first).first()
    return [(last.body, {Topic.PLACES})] if last and last.session_id is None else []


def _read(
    campaign_side: CampaignSide, session: GameSession | PublicSession
) -> tuple[list[tuple[Any, set[str]]], set[str]]:
    """Bodies, oldest first, with the topics that each is read for; and the topics cut short."""
    marked = queries.mentions(campaign_side).filter(
        entry__session=session.pk, entry__void=False, part=Part.DIGEST
    )
    age = Window(RowNumber(), partition_by="outcome", order_by="-entry__position")
    latest = marked.annotate(age=age).filter(age__lte=MOST_ENTRIES + 1).order_by("age")
    topics: dict[int, set[str]] = {}
    text, cut_short = Counter[str](), set()
    for pk, topic, nth, length in latest.values_list(
        "entry", "outcome", "age", Length("entry__words")
    ):
        if nth > MOST_ENTRIES or text[topic] > queries.MOST_TEXT:
            cut_short.add(topic)
        else:
            topics.setdefault(pk, set()).add(topic)
            text[topic] += length
    # By key alone, as for a page of the log.
    rows = queries.entries(campaign_side).model.objects.filter(pk__in=topics).exclude(kind="")
    bodies = sorted(rows.values_list("position", "pk", "body"))
    return [(body, topics[pk]) for _, pk, body in bodies], cut_short


def _standing(highlights: Iterable[Highlight]) -> list[Highlight]:
    latest = {(each.topic, each.key or nth): each for nth, each in enumerate(highlights)}
    return [highlight for highlight in latest.values() if highlight.text]


def _section(topic: str, items: Sequence[tuple[str, float]], is_cut_short: bool) -> Section:
    """As many of the texts as there is room for, chosen by their weights and told in order."""
    title, room, has_names = HEADINGS[topic]
    longest, kept = LONGEST_NAME if has_names else LONGEST_SENTENCE, {}
    for nth in sorted(range(len(items)), key=lambda nth: (items[nth][1], nth), reverse=True):
        text = shortened(" ".join(items[nth][0].split()), longest)
        room -= len(text) + 3
        if room < 0:
            break
        kept[nth] = text
    texts = [kept[nth] for nth in sorted(kept)]
    left_out = len(items) - len(texts)
    more = ["more"] if is_cut_short else [f"{left_out} more"] * bool(left_out)
    if has_names:
        return Section(topic, title, names=f"{listed(texts + more)}.")
    return Section(topic, title, sentences=texts + [f"And {each}." for each in more])
