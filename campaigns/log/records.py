"""What an entry holds. Higher apps add their own kinds of record."""

from abc import abstractmethod
from collections.abc import Iterable
from enum import StrEnum
from typing import Literal, NamedTuple, TypeVar
from uuid import UUID

from campaigns.audience import Audience
from campaigns.lib.values import Tagged


class Part(StrEnum):
    """The part that a character, task or place has in an entry."""

    ACTOR = "actor"
    PATIENT = "patient"
    TASK = "task"
    PLACE = "place"
    TIMER = "timer"
    CHANGED = "changed"
    """The subject of one of its effects."""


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
    @abstractmethod
    def told(self, audience: Audience) -> "Record | None":
        """The record for the players' log, of a `public` type. Nothing else reaches a player."""

    def mentions(self) -> Mentions:
        return ()

    @abstractmethod
    def summary(self) -> str:
        """The record as one line of plain text."""

    def headline(self) -> str:
        """The summary without its working, for a recap."""
        return self.summary()


AnyRecord = TypeVar("AnyRecord", bound=Record)
PUBLIC_TYPES: set[type[Record]] = set()


def public(kind: type[AnyRecord]) -> type[AnyRecord]:
    """Lets a type into the players' log, with every field that it has. No subclass inherits it."""
    PUBLIC_TYPES.add(kind)
    return kind


def if_open(record: Record, audience: Audience) -> Record | None:
    return record if audience is Audience.EVERYTHING else None


class Effect(Tagged):
    """What an entry does to a character or to the clock, for as long as it stands."""

    @property
    @abstractmethod
    def subject(self) -> UUID: ...


class RecordWithEffects(Record):
    effects: tuple[Effect, ...] = ()


def effects_of(record: Record) -> tuple[Effect, ...]:
    return record.effects if isinstance(record, RecordWithEffects) else ()


def index_of(record: Record) -> Mentions:
    changed = {effect.subject for effect in effects_of(record)}
    return [*record.mentions(), *(Mentioned(Part.CHANGED, subject) for subject in changed)]


@public
class Note(Record):
    kind: Literal["note"] = "note"
    text: str
    corrected: bool = False

    def told(self, audience: Audience) -> Record | None:
        return if_open(self, audience)

    def summary(self) -> str:
        return self.text


@public
class Event(Record):
    """Something that happened without a roll: a player joined, a sheet or a rule changed."""

    kind: Literal["event"] = "event"
    text: str
    details: tuple[str, ...] = ()
    character: UUID | None = None
    task: UUID | None = None
    proposal: UUID | None = None

    def told(self, audience: Audience) -> Record | None:
        return if_open(self, audience)

    def mentions(self) -> Mentions:
        named = ((Part.ACTOR, self.character), (Part.TASK, self.task))
        return [Mentioned(part, subject) for part, subject in named if subject]

    def summary(self) -> str:
        return " ".join((self.text, "; ".join(self.details))).strip()

    def headline(self) -> str:
        return self.text
