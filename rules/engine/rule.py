"""What every rule with a history gives: a task's, a class's and the campaign's."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple, Self

from campaigns.lib.values import Value


class Contrast(NamedTuple):
    label: str
    was: str
    now: str


class Rule(Value):
    prose: ClassVar[tuple[str, ...]] = ()
    """The labels of the facts that may be too long to quote."""

    @abstractmethod
    def facts(self) -> dict[str, object]:
        """All that it says, by label. None or nothing stands for what it leaves unsaid."""

    @property
    def stated_facts(self) -> dict[str, str]:
        return {k: str(fact) for k, fact in self.facts().items() if fact not in (None, "")}

    @property
    def secrecy(self) -> object:
        """The part that only a Referee may change."""
        return None

    def with_task_keys(self, keys: Mapping[str, str]) -> Self:
        """For a campaign that knows some tasks by other keys, or to show them by name."""
        return self

    def contrasts(self, after: Self, *, both_in_full: bool = False) -> list[Contrast]:
        old, new = self.stated_facts, after.stated_facts
        return [
            Contrast(label, old.get(label, "none"), new.get(label, "none"))
            for label in self.facts() | after.facts()
            if old.get(label, "none") != new.get(label, "none")
        ]
