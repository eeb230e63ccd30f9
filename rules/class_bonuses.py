"""Editing a class together with its bonuses, which are rules and so have a history."""

from collections.abc import Sequence

from campaigns.log import Log
from characters import classes
from characters.models import CharacterClass
from characters.sheet import Ability
from characters.traits import first_match
from rules import library
from rules.engine.campaign_rules import CampaignRules
from rules.shelf import Shelf


def favoured_on(rules: CampaignRules, class_name: str) -> tuple[Ability, ...]:
    return rules.class_bonuses.get(first_match(rules.class_bonuses, [class_name]) or "", ())


def save_class(
    log: Log,
    edited: CharacterClass,
    name: str,
    features: Sequence[str],
    favoured_on: Sequence[Ability],
) -> None:
    old_name = edited.name
    classes.save_class(log, edited, name, features)
    _replace_bonuses(log, old_name, {name: tuple(favoured_on)} if favoured_on else {})


def remove_class(log: Log, removed: CharacterClass) -> None:
    classes.remove_class(log, removed)
    _replace_bonuses(log, removed.name, {})


def _replace_bonuses(log: Log, old_name: str, new: dict[str, tuple[Ability, ...]]) -> None:
    rulebook = Shelf(log.campaign).rulebook
    bonuses = rulebook.rule.class_bonuses
    others = {name: on for name, on in bonuses.items() if not first_match([name], [old_name, *new])}
    library.revise(log, rulebook, rulebook.rule.but(class_bonuses=others | new), library.Why())
