"""A class as a rule: what its form shows and its history keeps."""

from collections.abc import Iterable
from typing import Self
from uuid import UUID

from pydantic import model_validator

from campaigns.lib.values import Value
from characters.models import CharacterClass
from characters.sheet import Ability
from characters.traits import first_match
from rules.engine.campaign_rules import CampaignRules
from rules.engine.fields import Name


class ClassRule(Value):
    name: Name
    features: tuple[Name, ...] = ()
    favoured_on: tuple[Ability, ...] = ()

    @classmethod
    def of(cls, known: CharacterClass, rules: CampaignRules) -> Self:
        abilities = favoured_on(rules, known.name)
        return cls(name=known.name, features=known.features, favoured_on=abilities)


class ClassChange(Value):
    """A class that is added has nothing before, and one that is removed has nothing after."""

    uuid: UUID
    before: ClassRule | None = None
    after: ClassRule | None = None

    @model_validator(mode="after")
    def _has_a_side(self) -> Self:
        if not (self.before or self.after):
            raise ValueError("a change to a class needs a before or an after")
        return self

    @property
    def earliest(self) -> ClassRule:
        rule = self.before or self.after
        assert rule
        return rule

    @property
    def name(self) -> str:
        return (self.after or self.earliest).name


def favoured_on(rules: CampaignRules, class_name: str) -> tuple[Ability, ...]:
    return tuple(a for a in Ability if first_match(rules.classes_favoured_on(a), [class_name]))


def with_bonuses(
    rules: CampaignRules, bonuses: Iterable[tuple[str, Iterable[Ability]]]
) -> CampaignRules:
    """The rules with just these class bonuses. A class that is named twice gets both."""
    held: dict[str, set[Ability]] = {}
    for name, abilities in bonuses:
        held.setdefault(first_match(held, [name]) or name, set()).update(abilities)
    in_order = {name: tuple(a for a in Ability if a in held[name]) for name in sorted(held)}
    return rules.but(class_bonuses={name: on for name, on in in_order.items() if on})
