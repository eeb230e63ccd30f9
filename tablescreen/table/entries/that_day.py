"""The table as it stood when an entry was made."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from campaigns.lib.wording import folded
from campaigns.models import Entry
from characters.models import Character, CharacterClass
from characters.past import party_at
from rules.models import Rulebook, Task
from rules.past import PastRules, rules_at
from tablescreen.table.entries.standing import time_afresh
from tablescreen.table.models import PREP, Prep
from tablescreen.table.state import TableState
from tablescreen.table.timekeeping import Time


@dataclass(kw_only=True)
class ThatDay(TableState):
    """Only to be read. Whatever has been added since is here too, as it began."""

    entry: Entry

    @cached_property
    def _party(self) -> tuple[list[Character], list[Character]]:
        return party_at(self.campaign, self.campaign.characters.all(), self.entry.at)

    @cached_property
    def _rules(self) -> PastRules:
        return rules_at(self.campaign, self.entry.at)

    @cached_property
    def characters(self) -> list[Character]:
        return [*self._party[0], *self._party[1]]

    @property
    def here(self) -> list[Character]:
        return [character for character in self._party[0] if character.is_here]

    @cached_property
    def rulebook(self) -> Rulebook:
        return self._rules.rulebook

    @cached_property
    def all_tasks(self) -> list[Task]:
        return sorted(self._rules.tasks, key=lambda task: folded(task.definition["name"]))

    @cached_property
    def classes(self) -> list[CharacterClass]:
        return self._rules.classes

    @cached_property
    def prep(self) -> list[Prep]:
        past, tasks = PREP.at(self.campaign, self.entry.at), {t.pk: t for t in self.all_tasks}
        return [
            Prep(
                uuid=prep.uuid,
                task=tasks[prep.task_id] if prep.task_id else None,
                **(past[prep.uuid].values if prep.uuid in past else PREP.values(prep)),
            )
            for prep in self.campaign.prep.all()
        ]

    @property
    def standing(self) -> QuerySet[Entry]:
        return super().standing.filter(position__lt=self.entry.position)

    @cached_property
    def time(self) -> Time:
        return time_afresh(self, {})

    @property
    def minute(self) -> int:
        return self.time.minute
