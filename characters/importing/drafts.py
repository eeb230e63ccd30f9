"""What every reader produces: characters as cells of text, still to be understood."""

from dataclasses import dataclass, field
from enum import StrEnum

from django.utils.text import Truncator

from campaigns.lib import limits
from campaigns.lib.errors import Refused
from characters.models import SCORE_FIELDS

COLUMNS = {
    "name": "Name",
    "ancestry": "Ancestry",
    "classes": "Class",
    "level": "Level",
    **{name: ability.value for ability, name in SCORE_FIELDS.items()},
    "hit_points": "HP",
    "max_hit_points": "Max HP",
    "backgrounds": "Background",
    "status": "Status",
}
MOST_IGNORED = 40


class Action(StrEnum):
    ADD = "add"
    UPDATE = "update"
    ADD_ANOTHER = "another"
    SKIP = "skip"


@dataclass
class Draft:
    place: str
    """Where it stands in the file: Row 4."""
    cells: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    unlabelled: str = ""
    """Six scores in an order that only the Referee knows."""
    action: Action | None = None
    """Once the Referee has chosen."""


@dataclass
class Findings:
    """What a reader made of a file, and what it passed over."""

    drafts: list[Draft] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    def add(self, draft: Draft) -> Draft:
        if len(self.drafts) >= limits.CHARACTERS:
            raise Refused(f"That holds more than the limit of {limits.CHARACTERS} characters.")
        self.drafts.append(draft)
        return draft

    def ignore(self, what: str) -> None:
        if len(self.ignored) < MOST_IGNORED:
            self.ignored.append(Truncator(what).chars(120))
        elif len(self.ignored) == MOST_IGNORED:
            self.ignored.append("…and more")
