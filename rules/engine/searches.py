"""Which tasks look for what a dungeon hides. They are made on a room, not on a thing."""

from enum import StrEnum
from typing import Self

from pydantic import model_validator

from campaigns.lib.values import Value
from rules.engine.fields import Traits
from rules.engine.rule import RuleContext


class Seeks(StrEnum):
    TRAPS = "traps"
    SECRET_DOORS = "secret doors"

    @property
    def pace(self) -> str:
        return "a crawl" if self is Seeks.TRAPS else ""

    @property
    def remark(self) -> str:
        return f"Searching slows the party to {self.pace}." if self.pace else ""


class Searches(Value):
    """Each is the keys of some tasks, which the campaign need not have."""

    traps: Traits = ("finding-traps-and-pits", "spot-a-room-trap")
    secret_doors: Traits = ("secret-doors", "passing-a-secret-door", "spot-a-hidden-door")
    others: Traits = ("listening-at-doors", "hear-noise")
    """They find nothing, but every room has a button for them too."""

    @model_validator(mode="after")
    def _each_seeks_one_kind(self) -> Self:
        if both := set(self.traps) & set(self.secret_doors):
            task = min(both).replace("-", " ")
            raise ValueError(f"{task} can search for traps or for doors, not both")
        return self

    def sought_by(self, key: str) -> Seeks | None:
        if key in self.traps:
            return Seeks.TRAPS
        return Seeks.SECRET_DOORS if key in self.secret_doors else None

    def facts(self, context: RuleContext) -> dict[str, object]:
        return {LABELS[name]: ", ".join(map(context.task_name, keys)) for name, keys in self}


LABELS = {
    "traps": "Tasks that search a room for traps",
    "secret_doors": "Tasks that search a room for secret doors",
    "others": "Other tasks at hand in every room",
}
