"""What an entry holds. Higher apps add their own kinds of record."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Literal, NamedTuple
from uuid import UUID

from campaigns.audience import Audience
from campaigns.values import Tagged


class Part(StrEnum):
    """The part that a character, task or place has in an entry."""

    ACTOR = "actor"
    PATIENT = "patient"
    TASK = "task"
    PLACE = "place"


class Mentioned(NamedTuple):
    """Something that an entry names, with what filters and charts ask of it."""

    part: Part
    subject: UUID
    outcome: str = ""
    chance: float | None = None
    """Of success, where a die decided."""
    d20: int | None = None
    """The face, where the server rolled a d20."""


Mentions = Iterable[Mentioned]


class Record(Tagged):
    def told(self, audience: Audience) -> "Record | None":
        """The record for the players' log. Nothing else reaches a player."""
        return self if audience is Audience.EVERYTHING else None

    def mentions(self) -> Mentions:
        return ()

    def summary(self) -> str:
        """The record as one line of plain text."""
        raise NotImplementedError

    def headline(self) -> str:
        """The summary without its working, for a recap."""
        return self.summary()


class Note(Record):
    kind: Literal["note"] = "note"
    text: str
    corrected: bool = False

    def summary(self) -> str:
        return self.text


class Event(Record):
    """Something that happened without a roll: a player joined, a sheet or a rule changed."""

    kind: Literal["event"] = "event"
    text: str
    details: tuple[str, ...] = ()
    character: UUID | None = None
    task: UUID | None = None
    proposal: UUID | None = None

    def mentions(self) -> Mentions:
        named = ((Part.ACTOR, self.character), (Part.TASK, self.task))
        return [Mentioned(part, subject) for part, subject in named if subject]

    def summary(self) -> str:
        return " ".join((self.text, "; ".join(self.details))).strip()

    def headline(self) -> str:
        return self.text
