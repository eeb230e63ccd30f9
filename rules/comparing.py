"""The odds for the party: under one rule and another, and across tasks."""

from dataclasses import dataclass
from typing import Any

from characters.models import Character
from rules.describing import Rule, sentences
from rules.engine.campaign_rules import CampaignRules
from rules.engine.odds_text import Outlook
from rules.engine.prospect import Circumstances
from rules.engine.task import TaskRule
from rules.models import Task
from rules.state import Shelf


def outlook(
    shelf: Shelf, rule: TaskRule, character: Character, rules: CampaignRules | None = None
) -> Outlook | None:
    """None where the task is not for this character."""
    sheet = shelf.sheet(character)
    if not rule.is_for(sheet):
        return None
    return Outlook(rule.prospect(sheet, rules or shelf.rules, Circumstances()))


@dataclass(frozen=True)
class Shift:
    character: Character
    before: Outlook | None
    after: Outlook | None


def shifts(shelf: Shelf, before: TaskRule | None, after: TaskRule) -> list[Shift]:
    return [
        Shift(c, outlook(shelf, before, c) if before else None, outlook(shelf, after, c))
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
            old, new = (outlook(shelf, task.rule, character, rules) for rules in (before, after))
            if old and new and old.odds.chance != new.odds.chance:
                chances.append(f"{task.rule.name} {old.odds.percent}% → {new.odds.percent}%")
        if modifiers or chances:
            found.append((character, modifiers, chances))
    return found


def comparison(shelf: Shelf, before: Rule | None, after: Rule) -> dict[str, Any]:
    """What `rules/comparison.html` draws."""
    if isinstance(after, TaskRule):
        assert not isinstance(before, CampaignRules)
        return {
            "sentences": sentences(shelf, after),
            "shifts": shifts(shelf, before, after),
            "compares": bool(before),
        }
    assert isinstance(before, CampaignRules)
    return {"affected": affected(shelf, before, after), "is_campaign": True}


@dataclass(frozen=True)
class Cell:
    character: Character
    outlook: Outlook | None
    is_best: bool


def grid(shelf: Shelf) -> list[tuple[Task, list[Cell]]]:
    """Each task, for each living character."""
    return [(task, _cells(shelf, task.rule)) for task in shelf.tasks]


def _cells(shelf: Shelf, rule: TaskRule) -> list[Cell]:
    outlooks = {character: outlook(shelf, rule, character) for character in shelf.living}
    chances = {character: found.odds.chance for character, found in outlooks.items() if found}
    best = max(chances.values(), default=0)
    return [Cell(c, found, bool(best) and chances.get(c) == best) for c, found in outlooks.items()]
