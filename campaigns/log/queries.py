"""Reading a log. The side decides which, so a player's page has no way to the Referee's."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Self
from uuid import UUID

from django.db.models import QuerySet, Subquery
from django.db.models.functions import Length

from campaigns.audience import Side
from campaigns.models import Campaign, Entry, LogEntry, Mention, PublicEntry, PublicMention
from campaigns.sides import CampaignSide

PAGE = 40
LONGEST_REPLAY = 200
# One roll can hold 500 results, so a page or a replay is also bounded by the length of its text.
MOST_TEXT = 80_000
ALWAYS_REPLAYED = 4


def _rows(campaign_side: CampaignSide) -> QuerySet[Any]:
    model = Entry if campaign_side.side is Side.REFEREE else PublicEntry
    return model.objects.filter(campaign=campaign_side.campaign_id)


def entries(campaign_side: CampaignSide) -> QuerySet[Any]:
    """Newest first."""
    rows = _rows(campaign_side).order_by("-position")
    return rows if campaign_side.side is Side.REFEREE else rows.exclude(kind="")


def changed_since(campaign_side: CampaignSide, after: int) -> QuerySet[Any]:
    """In the order of their last change, with any that were withdrawn."""
    return _rows(campaign_side).filter(change__gt=after).order_by("change")


def mentions(campaign_side: CampaignSide) -> QuerySet[Any]:
    return _mention_model(campaign_side).objects.filter(entry__campaign=campaign_side.campaign_id)


def mentions_of(campaign_side: CampaignSide, entry: Any) -> QuerySet[Any]:
    return _mention_model(campaign_side).objects.filter(entry=entry)


def _mention_model(campaign_side: CampaignSide) -> type[Mention | PublicMention]:
    return Mention if campaign_side.side is Side.REFEREE else PublicMention


def has_entry(campaign_side: CampaignSide, uuid: UUID) -> bool:
    return _rows(campaign_side).filter(uuid=uuid).exists()


def counters(campaign_side: CampaignSide) -> tuple[int, int]:
    """The log's change counter, and its value when something beside the log last changed."""
    campaign = Campaign.objects.filter(pk=campaign_side.campaign_id)
    change, refresh = campaign.values_list(
        f"{campaign_side.side}_change", f"{campaign_side.side}_refresh"
    ).get()
    return change, refresh


@dataclass(frozen=True)
class Page:
    entries: list[Entry | PublicEntry]
    has_older: bool

    @property
    def oldest(self) -> LogEntry:
        return self.entries[-1]


def within_most_text(lengths: Mapping[int, int]) -> list[int]:
    """The keys of as many entries as fit from the start. One always does."""
    text_before = accumulate(lengths.values(), initial=0)
    return [key for key, text in zip(lengths, text_before, strict=False) if text < MOST_TEXT]


def page(campaign_side: CampaignSide, found: QuerySet[Any], before: UUID | None = None) -> Page:
    if before:
        found = found.filter(
            position__lt=Subquery(_rows(campaign_side).filter(uuid=before).values("position"))
        )
    lengths = dict(found.values_list("pk", Length("words"))[: PAGE + 1])
    shown = within_most_text(lengths)[:PAGE]
    # By key alone: asked for a campaign's in order, SQLite would walk its whole log.
    by_key = found.model.objects.exclude(kind="").in_bulk(shown)
    rows = [by_key[pk] for pk in shown if pk in by_key]
    return Page(rows, has_older=bool(rows) and len(lengths) > len(shown))


@dataclass(frozen=True)
class Latest:
    """A page of the log, and the cursor from which to follow it."""

    cursor: int
    page: Page


def latest(campaign_side: CampaignSide) -> Latest:
    # The counter is read first. An entry that lands in between is left for the next news.
    cursor, _ = counters(campaign_side)
    return Latest(cursor, page(campaign_side, entries(campaign_side).filter(position__lte=cursor)))


@dataclass(frozen=True)
class News:
    """What changed in a log between two cursors."""

    after: int
    cursor: int
    changed: list[LogEntry]
    """Oldest first."""
    refresh: bool

    @classmethod
    def of(cls, changed: Iterable[LogEntry], after: int, cursor: int, refreshed: int) -> Self:
        # A viewer who never had a withdrawn entry does not hear of it.
        known = [e for e in changed if e.position <= (after if e.withdrawn else cursor)]
        return cls(after, cursor, sorted(known, key=lambda e: e.position), refreshed > after)


def news(campaign_side: CampaignSide, after: int) -> News | None:
    """What changed past a cursor, or None if it is too old or not of this log."""
    cursor, refreshed = counters(campaign_side)
    if not 0 <= after <= cursor:
        return None
    since = _rows(campaign_side).filter(change__gt=after)
    if cursor - after > ALWAYS_REPLAYED and _is_too_long(since):
        return None
    changed = list(since[: LONGEST_REPLAY + 1]) if after < cursor else []
    if len(changed) > LONGEST_REPLAY:
        return None
    return News.of(changed, after, cursor, refreshed)


def _is_too_long(changed: QuerySet[Any]) -> bool:
    lengths = changed.values_list(Length("words"), flat=True)[: LONGEST_REPLAY + 1]
    return len(lengths) > LONGEST_REPLAY or (len(lengths) > 1 and sum(lengths) > MOST_TEXT)
