"""Game sessions as one side knows them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery
from django.http import Http404

from campaigns import reading
from campaigns.audience import Side
from campaigns.doors import Door
from campaigns.models import GameSession, PublicEntry, PublicSession


@dataclass(frozen=True)
class KnownSession:
    row: GameSession | PublicSession
    number: int
    started: datetime

    @property
    def name(self) -> str:
        return f"Session {self.number}" + (f": {self.row.title}" if self.row.title else "")


def sessions(door: Door) -> list[KnownSession]:
    """Oldest first. Players count and date only the sessions that they heard of."""
    if door.side is Side.REFEREE:
        own = GameSession.objects.filter(campaign=door.campaign_id).select_related("public")
        return [KnownSession(row, row.number, row.started) for row in own.order_by("number")]
    first = PublicEntry.objects.filter(session=OuterRef("pk")).order_by("position").values("at")
    heard = PublicSession.objects.filter(campaign=door.campaign_id).order_by("pk")
    rows = heard.annotate(started=Subquery(first[:1]))
    return [KnownSession(row, number, row.started) for number, row in enumerate(rows, start=1)]


def find_session(door: Door, uuid: UUID) -> KnownSession:
    for session in sessions(door):
        if session.row.uuid == uuid:
            return session
    raise Http404


def entries_of(door: Door, session: KnownSession) -> QuerySet[Any]:
    return reading.entries(door).filter(session=session.row.pk)
