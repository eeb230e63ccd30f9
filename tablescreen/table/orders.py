"""What the Referee asks for. The screen, the Command box and the phones all produce an Order."""

from typing import Self
from uuid import UUID

from campaigns.audience import Audience
from campaigns.values import Value
from characters.sheet import Ability
from rules.engine.check import PLAIN_CHECK
from rules.engine.prospect import Ruling, Term
from rules.engine.task import TaskRule
from rules.models import Task
from tablescreen.table.models import Prep
from tablescreen.table.records import Place, challenge


class Entrant(Value):
    """A character, or an NPC with a name and one number. Dice left out are the server's to roll."""

    character: UUID | None = None
    name: str = ""
    bonus: int = 0
    face: int | None = None
    ruling: Ruling = Ruling.NORMAL
    patient: UUID | None = None
    healing: int | None = None
    minutes: int | None = None


class Order(Value):
    rule: TaskRule
    task: UUID | None = None
    place: Place | None = None
    entrants: tuple[Entrant, ...] = ()
    watchers: tuple[Entrant, ...] = ()
    helpers: tuple[UUID, ...] = ()
    modifiers: tuple[Term, ...] = ()
    target: int | None = None
    audience: Audience | None = None
    reaction: str = ""

    @classmethod
    def for_task(cls, task: Task) -> Self:
        return cls(rule=task.rule, task=task.uuid)

    @classmethod
    def for_prep(cls, prep: Prep) -> Self:
        place = Place(id=prep.uuid, name=prep.name, public_name=prep.public_name)
        return cls(rule=prep.rule, task=prep.task.uuid if prep.task else None, place=place)

    @classmethod
    def unlisted(cls, ability: Ability, name: str = "") -> Self:
        check = PLAIN_CHECK.but(ability=ability)
        return cls(rule=TaskRule(name=name or f"{ability.full_name} check", procedure=check))

    @property
    def challenge(self) -> str:
        return challenge(self.rule.name, self.place, self.task)

    @property
    def players_see(self) -> Audience:
        """Unless the Referee chooses, nothing of an NPC's roll or of an attempt on a character."""
        only_npcs = self.entrants and not any(entrant.character for entrant in self.entrants)
        on_a_character = any(watcher.character for watcher in self.watchers)
        usual = Audience.NOTHING if only_npcs or on_a_character else self.rule.audience
        return self.audience or usual
