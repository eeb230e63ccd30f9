from typing import Literal
from uuid import UUID

from campaigns.audience import Audience
from campaigns.log.highlights import Highlight, Highlights, Topic
from campaigns.log.records import Event, Record


class Move(Record):
    """The party enters a room, or leaves one for somewhere that has no number."""

    kind: Literal["room"] = "room"
    dungeon: UUID
    room: UUID | None = None
    number: str = ""
    title: str = ""

    def told(self, audience: Audience) -> Record | None:
        return Event(text=self.summary()).told(audience)

    def highlights(self) -> Highlights:
        name = f"{self.title} ({self.number})" if self.title else f"room {self.number}"
        return [Highlight(topic=Topic.PLACES, text=name, key=str(self.room))] if self.room else ()

    def summary(self) -> str:
        if self.room is None:
            return "The party is between rooms."
        return f"Room {self.number}: {self.title}" if self.title else f"Room {self.number}"
