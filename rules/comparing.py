"""The odds for the party: under one rule and another, across tasks, and against the record."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum

from campaigns import reading
from campaigns.doors import Door
from campaigns.records import Part
from characters.models import Character
from rules.describing import Rule
from rules.engine.campaign_rules import CampaignRules
from rules.engine.odds import Odds, odds
from rules.engine.prospect import Circumstances, Outcome, Prospect
from rules.engine.task import TaskRule
from rules.models import Task
from rules.shelf import Shelf


@dataclass(frozen=True)
class Outlook:
    character: Character
    prospect: Prospect

    @property
    def odds(self) -> Odds:
        return odds(self.prospect)


def chance(
    shelf: Shelf, rule: TaskRule, character: Character, rules: CampaignRules | None = None
) -> Outlook | None:
    """None where the task is not for this character."""
    sheet = shelf.sheet(character)
    if not rule.is_for(sheet):
        return None
    return Outlook(character, rule.prospect(sheet, rules or shelf.rules, Circumstances()))


@dataclass(frozen=True)
class Shift:
    character: Character
    before: Outlook | None
    after: Outlook | None


def shifts(shelf: Shelf, before: TaskRule | None, after: TaskRule) -> list[Shift]:
    return [
        Shift(c, chance(shelf, before, c) if before else None, chance(shelf, after, c))
        for c in shelf.living
    ]


def affected(
    shelf: Shelf, before: CampaignRules, after: CampaignRules
) -> list[tuple[Character, list[str], list[str]]]:
    """Whom a change to the campaign's rules touches: their modifiers, and their chances."""
    found = []
    for character in shelf.living:
        modifiers = [
            f"{ability} {was:+} → {now:+}"
            for ability, score in character.scores.items()
            if (was := before.modifiers.modifier(score)) != (now := after.modifiers.modifier(score))
        ]
        chances = []
        for task in shelf.tasks:
            old, new = (chance(shelf, task.rule, character, rules) for rules in (before, after))
            if old and new and old.odds.chance != new.odds.chance:
                chances.append(f"{task.rule.name} {old.odds.percent}% → {new.odds.percent}%")
        if modifiers or chances:
            found.append((character, modifiers, chances))
    return found


def comparison(shelf: Shelf, before: Rule | None, after: Rule) -> dict[str, Any]:
    """What `rules/comparison.html` draws."""
    if isinstance(after, TaskRule):
        assert not isinstance(before, CampaignRules)
        sentences = [after.procedure.sentence(shelf.rules), *after.fine_print.sentences()]
        return {
            "sentences": sentences,
            "shifts": shifts(shelf, before, after),
            "compares": bool(before),
        }
    assert isinstance(before, CampaignRules)
    return {"affected": affected(shelf, before, after), "is_campaign": True}


def grid(shelf: Shelf) -> list[tuple[Task, list[tuple[Outlook | None, bool]]]]:
    """Each task with each living character's chance, and whether it is the best."""
    rows = []
    for task in shelf.tasks:
        chances = [chance(shelf, task.rule, character) for character in shelf.living]
        best = max((c.odds.chance for c in chances if c), default=0)
        rows.append((task, [(c, bool(c and best and c.odds.chance == best)) for c in chances]))
    return rows


@dataclass(frozen=True)
class Luck:
    rolls: int
    successes: int
    expected: float


LUCK = {
    "rolls": Count("pk"),
    "successes": Count("pk", filter=Q(outcome=Outcome.SUCCESS)),
    "expected": Sum("chance", default=0.0),
}


def rolled(door: Door) -> QuerySet[Any]:
    """Each character's share of each standing roll that a die decided, in the reader's own log."""
    return reading.mentions(door).filter(part=Part.ACTOR, chance__isnull=False, entry__void=False)


def past_results(door: Door, task: Task) -> Luck:
    of_task = reading.mentions(door).filter(part=Part.TASK, subject=task.uuid).values("entry")
    return Luck(**rolled(door).filter(entry__in=of_task).aggregate(**LUCK))
