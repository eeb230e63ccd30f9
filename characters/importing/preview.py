"""The party as the Referee sees it before importing, and saving it once nothing is wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from campaigns.lib.errors import Refused
from campaigns.lib.wording import counted, folded_name, listed
from campaigns.log.records import Event
from campaigns.log.writer import Log
from campaigns.models import Campaign
from characters import editing
from characters.importing.cells import Understood, understand
from characters.importing.drafts import COLUMNS, Action, Draft
from characters.importing.vocabulary import SCORE_LABELS
from characters.models import Character


@dataclass(frozen=True)
class Line:
    draft: Draft
    understood: Understood
    action: Action
    namesake: Character | None
    is_repeated: bool

    @property
    def actions(self) -> dict[Action, str]:
        if self.namesake:
            return {Action.UPDATE: "Update", Action.ADD_ANOTHER: "Add another", Action.SKIP: "Skip"}
        if self.is_repeated:
            return {Action.ADD: "Choose", Action.ADD_ANOTHER: "Add another", Action.SKIP: "Skip"}
        return {Action.ADD: "Add", Action.SKIP: "Skip"}

    @property
    def problems(self) -> list[str]:
        if self.action == Action.SKIP:
            return []
        faults = self.understood.problems
        found = [f"{label}: {faults[name]}" for name, label in COLUMNS.items() if name in faults]
        if self.draft.unlabelled:
            found.append(f"The scores {self.draft.unlabelled} have no labels. Choose their order.")
        if self.action == Action.ADD and (self.namesake or self.is_repeated):
            found.append("That name is taken. Choose what to do with this row.")
        return found


def preview(campaign: Campaign, drafts: Sequence[Draft], order: str = "") -> list[Line]:
    """Where the Referee has not yet chosen, a name that the party has is offered as an update."""
    classes = list(campaign.classes.values_list("name", flat=True))
    last_first = campaign.characters.select_related("player").reverse()
    party = {folded_name(character.name): character for character in last_first}
    lines, seen = [], set()
    for draft in drafts:
        if draft.unlabelled and order:
            for label, score in zip(order.split(), draft.unlabelled.split(), strict=False):
                name = SCORE_LABELS[label.lower()]
                draft.cells[name] = draft.cells.get(name) or score
            draft.unlabelled = ""
        understood = understand(draft, classes)
        name = folded_name(understood.shown["name"])
        is_repeated = bool(name) and name in seen
        namesake = None if is_repeated else party.get(name)
        action = draft.action or Action.UPDATE
        action = Action.ADD if action == Action.UPDATE and not namesake else action
        if "level" not in {*understood.values, *understood.problems} and action != Action.UPDATE:
            understood.notes.append("With no level given, it will be 1.")
        lines.append(Line(draft, understood, action, namesake, is_repeated))
        seen |= {name} if action != Action.SKIP else set()
    return lines


def import_party(log: Log, lines: Sequence[Line]) -> int:
    """All or nothing."""
    log.viewer.require_referee()
    if faulty := [line for line in lines if line.problems]:
        raise Refused(f"Nothing is imported yet: mend or skip {counted(len(faulty), 'row')} below.")
    updates = {
        line.namesake: _with_room(line.namesake, line.understood.values)
        for line in lines
        if line.action == Action.UPDATE and line.namesake
    }
    editing.edit_characters(log, updates)
    adding = (line for line in lines if line.action in (Action.ADD, Action.ADD_ANOTHER))
    new = [line.understood.values for line in adding]
    added = [character.name for character in editing.add_unannounced(log, new)]
    if added:
        log.write(
            Event(text=f"{listed(added)} {'joins' if len(added) == 1 else 'join'} the party.")
        )
    return sum(line.action != Action.SKIP for line in lines)


def _with_room(character: Character, values: dict[str, Any]) -> dict[str, Any]:
    """One number for hit points is the present one. It can raise the maximum, never lower it."""
    if values.get("hit_points", 0) > (character.max_hit_points or 0):
        return {"max_hit_points": values["hit_points"], **values}
    return values
