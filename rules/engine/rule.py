"""What every rule with a history gives: a task's, a class's and the campaign's."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple, Self

from campaigns.lib.values import Value


class Contrast(NamedTuple):
    label: str
    was: str
    now: str


class RuleContext(NamedTuple):
    """What a rule refers to in its campaign, and needs in order to be put in words."""

    game: str
    task_names: Mapping[str, str]

    def task_name(self, key: str) -> str:
        """A rule may name a task that the campaign lacks, since a pack may yet bring it."""
        return self.task_names.get(key) or key.replace("-", " ").capitalize()


class Rule(Value):
    prose: ClassVar[tuple[str, ...]] = ()
    """The labels of the facts that may be too long to quote."""

    @abstractmethod
    def facts(self, context: RuleContext) -> dict[str, object]:
        """All that it says, by label. None or nothing stands for what it leaves unsaid."""

    def stated_facts(self, context: RuleContext) -> dict[str, str]:
        return {k: str(fact) for k, fact in self.facts(context).items() if fact not in (None, "")}

    @property
    def secrecy(self) -> object:
        """The part that only a Referee may change."""
        return None

    def contrasts(
        self, after: Self, context: RuleContext, *, both_in_full: bool = False
    ) -> list[Contrast]:
        old, new = self.stated_facts(context), after.stated_facts(context)
        return [
            Contrast(label, old.get(label, "none"), new.get(label, "none"))
            for label in self.facts(context) | after.facts(context)
            if old.get(label, "none") != new.get(label, "none")
        ]
