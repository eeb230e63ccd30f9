"""The odds for the party: under one rule and another, and across tasks."""

from dataclasses import dataclass
from typing import Any

from characters.models import Character
from rules.describing import Rule, sentences
from rules.engine.campaign_rules import CampaignRules
from rules.engine.odds_text import OddsText
from rules.engine.prospect import Circumstances
from rules.engine.task import TaskRule
from rules.models import Task
from rules.state import CampaignState


def odds_text(
    state: CampaignState, rule: TaskRule, character: Character, rules: CampaignRules | None = None
) -> OddsText | None:
    """None where the task is not for this character."""
    sheet = state.sheet(character)
    if not rule.is_for(sheet):
        return None
    return OddsText(rule.prospect(sheet, rules or state.rules, Circumstances()))


@dataclass(frozen=True)
class Shift:
    character: Character
    before: OddsText | None
    after: OddsText | None


def shifts(state: CampaignState, before: TaskRule | None, after: TaskRule) -> list[Shift]:
    return [
        Shift(c, odds_text(state, before, c) if before else None, odds_text(state, after, c))
        for c in state.living
    ]


def affected(
    state: CampaignState, before: CampaignRules, after: CampaignRules
) -> list[tuple[Character, list[str], list[str]]]:
    """Whom a change to the campaign's rules touches: their modifiers, and their chances."""
    found = []
    for character in state.living:
        modifiers = [
            f"{ability} {was:+} → {now:+}"
            for ability, score in character.scores.items()
            if (was := before.modifiers.modifier(score)) != (now := after.modifiers.modifier(score))
        ]
        chances = []
        for task in state.tasks:
            old, new = (odds_text(state, task.rule, character, rules) for rules in (before, after))
            if old and new and old.odds.chance != new.odds.chance:
                chances.append(f"{task.rule.name} {old.odds.percent}% → {new.odds.percent}%")
        if modifiers or chances:
            found.append((character, modifiers, chances))
    return found


def comparison(state: CampaignState, before: Rule | None, after: Rule) -> dict[str, Any]:
    """What `rules/comparison.html` draws."""
    if isinstance(after, TaskRule):
        assert not isinstance(before, CampaignRules)
        return {
            "sentences": sentences(state, after),
            "shifts": shifts(state, before, after),
            "compares": bool(before),
        }
    assert isinstance(before, CampaignRules)
    return {"affected": affected(state, before, after), "is_campaign": True}


@dataclass(frozen=True)
class Cell:
    character: Character
    odds_text: OddsText | None
    is_best: bool


def grid(state: CampaignState) -> list[tuple[Task, list[Cell]]]:
    """Each task, for each living character."""
    return [(task, _cells(state, task.rule)) for task in state.tasks]


def _cells(state: CampaignState, rule: TaskRule) -> list[Cell]:
    odds_texts = {character: odds_text(state, rule, character) for character in state.living}
    chances = {character: found.odds.chance for character, found in odds_texts.items() if found}
    best = max(chances.values(), default=0)
    return [
        Cell(c, found, bool(best) and chances.get(c) == best) for c, found in odds_texts.items()
    ]
