"""The table's kinds of entry, and exactly what players are told of each."""

from functools import cache
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import Field, TypeAdapter

from campaigns.audience import Audience
from campaigns.lib.values import Value
from campaigns.log.records import (
    Event,
    Mentioned,
    Mentions,
    Note,
    Part,
    Record,
    RecordWithEffects,
    if_open,
    public,
)
from characters.effects import Sets, Shifts
from characters.records import SheetEdit
from rules.engine.dice import Throw
from rules.engine.roll import Actor, Result, Roll
from rules.open_roll import OpenRoll, result_mentions
from tablescreen.table.rolls.remarks import remarks
from tablescreen.table.timekeeping import ClockSet, FightEnds, TimePasses, TimerStarts, TimerStops

AnyEffect = Annotated[
    Sets | Shifts | TimePasses | ClockSet | TimerStarts | TimerStops | FightEnds,
    Field(discriminator="kind"),
]


class Place(Value):
    id: UUID
    name: str
    public_name: str = ""


def title(name: str, place: str, task: UUID | None) -> str:
    """A prepared thing with no task goes by its own name alone."""
    return f"{name} ({place})" if place and task else place or name


def challenge(name: str, place: Place | None, task: UUID | None) -> str:
    """What is rolled against. Two chests differ even where players hear one title for both."""
    return f"{task or name} {place.id if place else ''}".strip()


class Offer(Value):
    task: UUID
    name: str


@public
class Attempt(Record):
    """All that players know of a roll whose attempt they saw."""

    kind: Literal["attempt"] = "attempt"
    text: str
    actors: tuple[UUID, ...] = ()

    def told(self, audience: Audience) -> Record | None:
        return if_open(self, audience)

    def mentions(self) -> Mentions:
        return [Mentioned(Part.ACTOR, actor) for actor in self.actors]

    def summary(self) -> str:
        return self.text


class Fixes(Value):
    """How a roll differs from the version that was first made, apart from its dice."""

    facts: dict[str, str] = {}
    audiences: dict[str, Audience] = {}
    """What players saw under each task that it has been."""


class RollRecord(RecordWithEffects):
    kind: Literal["roll"] = "roll"
    roll: Roll
    task: UUID | None = None
    place: Place | None = None
    offer: Offer | None = None
    cautions: tuple[str, ...] = ()
    revealed: bool = False
    """The Referee has shown the other half: the NPCs and the watchers."""
    effects: tuple[AnyEffect, ...] = ()
    """Its healing and its time, less any that wait for the Referee or have their own entries."""
    left_at: tuple[str, ...] = ()
    """How it left its patients."""
    fixes: Fixes | None = None

    @property
    def whole(self) -> OpenRoll:
        """The roll as the Referee reads it."""
        name = self.roll.method.name
        return OpenRoll(
            title=title(name, self.place.name if self.place else "", self.task),
            task=self.task,
            results=self.roll.results,
            watchers=self.roll.watchers,
            remarks=remarks(self.roll, contested=True, private=True),
        )

    @property
    def public_title(self) -> str:
        return title(self.roll.method.name, self.place.public_name if self.place else "", self.task)

    @property
    def challenge(self) -> str:
        return challenge(self.roll.method.name, self.place, self.task)

    @property
    def own_half(self) -> tuple[Result, ...]:
        """The characters' results, or the NPCs' where only they act."""
        return tuple(r for r in self.roll.results if r.actor.character) or self.roll.results

    @property
    def has_hidden_half(self) -> bool:
        if self.revealed or not any(result.actor.character for result in self.roll.results):
            return False
        return bool(self.roll.watchers) or self.own_half != self.roll.results

    @property
    def finder(self) -> Actor | None:
        """The first to succeed, who is proposed for the task that follows."""
        return next((r.actor for r in self.roll.results if r.outcome.passes), None)

    @property
    def phrase(self) -> str:
        return self.roll.method.phrase.about([result.actor.name for result in self.own_half])

    def told(self, audience: Audience) -> Record | None:
        if audience is Audience.NOTHING:
            return None
        if audience is Audience.ATTEMPT:
            actors = tuple(r.actor.character for r in self.own_half if r.actor.character)
            return Attempt(text=self.phrase, actors=actors)
        seen = self.roll
        if self.has_hidden_half:
            seen = seen.but(results=self.own_half, watchers=())
        return OpenRoll(
            title=self.public_title,
            task=self.task,
            results=tuple(_as_seen(result) for result in seen.results),
            watchers=seen.watchers,
            remarks=remarks(seen, contested=seen.results == self.roll.results, private=False),
        )

    def mentions(self) -> Mentions:
        yield from result_mentions(self.task, self.roll.results, self.roll.watchers)
        for patient in {r.patient.character for r in self.roll.results if r.patient}:
            if patient:
                yield Mentioned(Part.PATIENT, patient)
        if self.place:
            yield Mentioned(Part.PLACE, self.place.id)

    def summary(self) -> str:
        return self.whole.summary()

    def headline(self) -> str:
        return self.whole.headline()


def _as_seen(result: Result) -> Result:
    """Without the dice that were thrown only in case of a fix."""
    return result.but(throw=result.die, healing=result.healing if result.healed else None)


@public
class DiceRecord(Record):
    kind: Literal["dice"] = "dice"
    who: str
    dice: str
    throw: Throw
    purpose: str = ""
    corrected: bool = False

    def told(self, audience: Audience) -> Record | None:
        if audience is Audience.ATTEMPT:
            return Attempt(text=f"{self.who} rolls some dice.")
        return if_open(self, audience)

    def summary(self) -> str:
        working = f" ({self.working})" if self.working != str(self.throw.total) else ""
        return f"{self.who} rolls {self.title}: {self.throw.total}{working}"

    @property
    def title(self) -> str:
        return f"{self.dice} for {self.purpose}" if self.purpose else self.dice

    @property
    def working(self) -> str:
        marks = {"real dice": self.throw.real, "corrected": self.corrected}
        return ", ".join((*map(str, self.throw.faces), *(mark for mark in marks if marks[mark])))


class Happening(RecordWithEffects):
    """Something that the Referee changed by hand."""

    kind: Literal["happening"] = "happening"
    text: str
    aside: str = ""
    """For the Referee alone."""
    character: UUID | None = None
    effects: tuple[AnyEffect, ...] = ()

    def told(self, audience: Audience) -> Record | None:
        return Event(text=self.text, character=self.character).told(audience)

    def mentions(self) -> Mentions:
        return [Mentioned(Part.ACTOR, self.character)] if self.character else ()

    def summary(self) -> str:
        return f"{self.text} {self.aside}".strip()


class FightOver(Happening):
    kind: Literal["fight-over"] = "fight-over"  # type: ignore[assignment]


@public
class Alert(Event):
    """What the passing of time brought about."""

    kind: Literal["alert"] = "alert"  # type: ignore[assignment]
    urgent: bool = True
    faces: tuple[int, ...] = ()
    """The d6 of each wandering-monster check."""
    timer: UUID | None = None
    """The one that ran out."""

    def told(self, audience: Audience) -> Record | None:
        return if_open(self.but(timer=None), audience)

    def mentions(self) -> Mentions:
        return [Mentioned(Part.TIMER, self.timer)] if self.timer else ()


AnyRecord = Annotated[
    (RollRecord | OpenRoll | Attempt | DiceRecord | Note)
    | (Happening | FightOver | Alert | Event | SheetEdit),
    Field(discriminator="kind"),
]


@cache
def _records() -> TypeAdapter[Record]:
    return TypeAdapter(AnyRecord)


def read(body: dict[str, Any]) -> Record:
    return _records().validate_python(body)
