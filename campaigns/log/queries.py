"""Reading a log. The door decides which, so a player's page has no way to the Referee's."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet, Subquery

from campaigns.audience import Side
from campaigns.models import Campaign, Entry, LogEntry, Mention, PublicEntry, PublicMention
from campaigns.sides import Door

PAGE = 40
LONGEST_REPLAY = 200


def _rows(door: Door) -> QuerySet[Any]:
    model = Entry if door.side is Side.REFEREE else PublicEntry
    return model.objects.filter(campaign=door.campaign_id)


def entries(door: Door) -> QuerySet[Any]:
    """Newest first."""
    rows = _rows(door).order_by("-position")
    return rows if door.side is Side.REFEREE else rows.exclude(kind="")


def mentions(door: Door) -> QuerySet[Any]:
    return _mention_model(door).objects.filter(entry__campaign=door.campaign_id)


def mentions_of(door: Door, entry: Any) -> QuerySet[Any]:
    return _mention_model(door).objects.filter(entry=entry)


def _mention_model(door: Door) -> type[Mention | PublicMention]:
    return Mention if door.side is Side.REFEREE else PublicMention


def has_entry(door: Door, uuid: UUID) -> bool:
    return _rows(door).filter(uuid=uuid).exists()


def counters(door: Door) -> tuple[int, int]:
    """The log's change counter, and its value when something beside the log last changed."""
    campaign = Campaign.objects.filter(pk=door.campaign_id)
    change, refresh = campaign.values_list(f"{door.side}_change", f"{door.side}_refresh").get()
    return change, refresh


@dataclass(frozen=True)
class Page:
    entries: list[Entry | PublicEntry]
    has_older: bool

    @property
    def oldest(self) -> LogEntry:
        return self.entries[-1]


def page(door: Door, found: QuerySet[Any], before: UUID | None = None) -> Page:
    if before:
        found = found.filter(
            position__lt=Subquery(_rows(door).filter(uuid=before).values("position"))
        )
    rows = list(found[: PAGE + 1])
    return Page(rows[:PAGE], has_older=len(rows) > PAGE)


@dataclass(frozen=True)
class Latest:
    """A page of the log, and the cursor from which to follow it."""

    cursor: int
    page: Page


def latest(door: Door) -> Latest:
    # The counter is read first. An entry that lands in between is left for the next news.
    cursor, _ = counters(door)
    return Latest(cursor, page(door, entries(door).filter(position__lte=cursor)))


@dataclass(frozen=True)
class News:
    cursor: int
    changed: list[LogEntry]
    """Oldest first."""
    refresh: bool


def news(door: Door, after: int) -> News | None:
    """What changed past a cursor, or None if it is too old or not of this log."""
    cursor, refreshed = counters(door)
    if not 0 <= after <= cursor:
        return None
    since = _rows(door).filter(change__gt=after)
    changed = list(since[: LONGEST_REPLAY + 1]) if after < cursor else []
    if len(changed) > LONGEST_REPLAY:
        return None
    # A viewer who never had a withdrawn entry does not hear of it.
    known = [e for e in changed if e.position <= (cursor if e.kind else after)]
    return News(cursor, sorted(known, key=lambda entry: entry.position), refreshed > after)
