"""Reading a campaign's rules and party, in a fixed number of queries."""

from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from campaigns.lib.errors import Refused
from campaigns.lib.wording import folded
from campaigns.log.writer import Log
from campaigns.models import Campaign
from characters.models import Character, CharacterClass, Status
from characters.sheet import Sheet
from rules.engine.campaign_rules import CampaignRules
from rules.engine.rule import RuleContext
from rules.models import RandomTable, Rulebook, Task


@dataclass
class CampaignState:
    """Short lists are sorted here: on a roll, compiling an ORDER BY costs more than the sort."""

    campaign: Campaign
    _sheets: dict[UUID, Sheet] = field(default_factory=dict)

    @cached_property
    def rulebook(self) -> Rulebook:
        return Rulebook.objects.get(campaign=self.campaign)

    @property
    def rules(self) -> CampaignRules:
        return self.rulebook.rule

    @cached_property
    def all_tasks(self) -> list[Task]:
        return sorted(self.campaign.tasks.all(), key=lambda task: folded(task.definition["name"]))

    @cached_property
    def tasks(self) -> list[Task]:
        """Those in use."""
        return [task for task in self.all_tasks if not task.retired]

    @cached_property
    def listed_tasks(self) -> list[Task]:
        """Those in the screen's list, which a command finds by name."""
        return [task for task in self.tasks if not task.is_apart]

    @cached_property
    def tasks_apart(self) -> list[Task]:
        return [task for task in self.tasks if task.is_apart]

    @cached_property
    def random_tables(self) -> list[RandomTable]:
        """Those in use, without their rows."""
        in_use = self.campaign.random_tables.filter(removed=False).defer("rows", "text")
        return sorted(in_use, key=lambda table: table.key)

    @cached_property
    def characters(self) -> list[Character]:
        return sorted(self.campaign.characters.order_by(), key=lambda character: character.seat)

    @cached_property
    def characters_by_uuid(self) -> dict[UUID | None, Character]:
        return {character.uuid: character for character in self.characters}

    @property
    def names(self) -> list[str]:
        return [character.name for character in self.characters]

    @property
    def here(self) -> list[Character]:
        return [character for character in self.characters if character.is_here]

    @property
    def living(self) -> list[Character]:
        return [character for character in self.characters if character.status != Status.DEAD]

    @cached_property
    def classes(self) -> list[CharacterClass]:
        return sorted(self.campaign.classes.order_by(), key=lambda known: known.name)

    def sheet(self, character: Character) -> Sheet:
        if character.uuid not in self._sheets:
            self._sheets[character.uuid] = character.sheet(self.classes)
        return self._sheets[character.uuid]

    def character(self, uuid: UUID | None) -> Character:
        if uuid not in self.characters_by_uuid:
            raise Refused("That character is not in the party.")
        return self.characters_by_uuid[uuid]

    def task(self, uuid: UUID) -> Task:
        for task in self.tasks:
            if task.uuid == uuid:
                return task
        raise Refused("That task is not in the library.")

    def task_by_key(self, key: str | None) -> Task | None:
        return self._tasks_by_key.get(key) if key else None

    @cached_property
    def tasks_by_uuid(self) -> dict[UUID | None, Task]:
        """The retired too."""
        return {task.uuid: task for task in self.all_tasks}

    @cached_property
    def context(self) -> RuleContext:
        names = {task.key: task.definition["name"] for task in self.all_tasks}
        return RuleContext(self.campaign.game, names)

    @cached_property
    def _tasks_by_key(self) -> dict[str, Task]:
        return {task.key: task for task in self.tasks}


class RulesLog(Log):
    """A change that reads the rules and the party, once and under the lock."""

    @cached_property
    def state(self) -> CampaignState:
        return CampaignState(self.campaign)
