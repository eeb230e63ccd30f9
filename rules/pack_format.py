"""A rule pack: a campaign's rules as one JSON file. The stock tasks are one too."""

from collections import Counter
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, ValidationError, model_validator

from campaigns.lib import limits
from campaigns.lib.errors import Refused
from campaigns.lib.uploads import parsed_json
from campaigns.lib.validation import faults
from campaigns.lib.values import Value
from campaigns.lib.wording import folded
from rules.engine.campaign_rules import CampaignRules
from rules.engine.fields import Name, Prose, Traits
from rules.engine.random_tables.rule import RandomTableRule
from rules.engine.task import TaskRule

FORMAT = "tablescreen-rule-pack"
VERSION = 2
OPTIONAL_PACKS = ("dungeon-chances", "four-difficulties")

Key = Annotated[str, StringConstraints(pattern=r"^[\w-]+$", max_length=limits.NAME_LENGTH)]


class Pack(Value):
    format: Literal["tablescreen-rule-pack"]
    version: int
    name: Name
    description: Prose = ""
    rules: CampaignRules | None = None
    classes: dict[Name, Traits] = Field(default={}, max_length=limits.CLASSES)
    """Each class with its features."""
    tasks: dict[Key, TaskRule] = Field(default={}, max_length=limits.STORED_TASKS)
    retired: tuple[Key, ...] = ()
    originals: dict[Key, TaskRule] | None = None
    """Each task that differs from its source, as the source has it. New in version 2."""
    tables: tuple[RandomTableRule, ...] | None = Field(
        default=None, max_length=limits.RANDOM_TABLES
    )
    """The shared ones. New in version 2."""

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if not 1 <= self.version <= VERSION:
            raise ValueError(f"the version must be from 1 to {VERSION}")
        for field, keys in (("retired", self.retired), ("originals", self.originals or ())):
            if unknown := set(keys) - set(self.tasks):
                raise ValueError(f"{field} names {min(unknown)}, which is not among the tasks")
        for key, rule in (*self.tasks.items(), *(self.originals or {}).items()):
            if rule.always_adds:
                raise ValueError(f"{key} has always_adds, which only a dungeon's step can have")
        in_use = (rule.name for key, rule in self.tasks.items() if key not in self.retired)
        for name, count in Counter(map(folded, in_use)).items():
            if count > 1:
                raise ValueError(f"{count} tasks are called {name}")
        for name, count in Counter(table.key for table in self.tables or ()).items():
            if count > 1:
                raise ValueError(f"{count} tables are called {name}")
        if sum(len(table.rows) for table in self.tables or ()) > limits.ROWS_OF_ALL_TABLES:
            raise ValueError(f"its tables can have {limits.ROWS_OF_ALL_TABLES:,} rows in all")
        return self

    def original(self, key: str) -> TaskRule | None:
        """A task as its source has it. Version 1 cannot say, but we know the sources that ship."""
        rule = self.tasks[key]
        if not rule.source:
            return None
        shipped = (shipped_pack(name).tasks.get(key) for name in ("stock", *OPTIONAL_PACKS))
        known = next((each for each in shipped if each and each.source == rule.source), rule)
        return (self.originals or {}).get(key, known)

    def compact(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    def text(self) -> str:
        """With the defaults written out, since they are what a group may want to edit."""
        return self.model_dump_json(exclude_none=True, indent=2) + "\n"


def read_pack(text: str) -> Pack:
    data = parsed_json(text)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Refused(f'That is not a rule pack: it lacks "format": "{FORMAT}".')
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise Refused(f"That pack is version {data['version']}. Upgrade Tablescreen to read it.")
    try:
        return Pack.model_validate(data)
    except ValidationError as error:
        raise Refused(faults(error)) from None


@cache
def shipped_pack(name: str) -> Pack:
    return read_pack((files("rules") / "stock_packs" / f"{name}.json").read_text("utf-8"))
