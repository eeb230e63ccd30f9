"""The old ways: a roll at or under a number."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.lib import limits
from campaigns.lib.values import Tagged
from campaigns.lib.wording import listed
from characters.sheet import HIGHEST_LEVEL, Ability, Sheet
from characters.traits import first_match
from rules.engine.campaign_rules import CampaignRules
from rules.engine.dice import dice_name
from rules.engine.fields import InOrder, Name
from rules.engine.prospect import Circumstances, Naturals, Outcome, Prospect

Sixths = Annotated[int, Field(ge=0, le=6)]
Percent = Annotated[int, Field(ge=0, le=200)]
ByLevel = Annotated[tuple[Percent, ...], Field(min_length=1, max_length=HIGHEST_LEVEL)]
UnderDice = Literal["1d20", "2d6", "3d6", "4d6", "5d6", "6d6"]


class UnderScore(Tagged):
    kind: Literal["under-score"] = "under-score"
    ability: Ability
    dice: UnderDice = "1d20"
    naturals: bool = True
    """On the d20, 1 succeeds and 20 fails."""

    @property
    def has_naturals(self) -> bool:
        return self.naturals and self.dice == "1d20"

    def prospect(self, sheet: Sheet, rules: CampaignRules, now: Circumstances) -> Prospect:
        target = now.target_or(sheet.scores.get(self.ability, 0))
        rolled = Prospect(
            dice=self.dice,
            target=target,
            under=True,
            modifiers=now.modifiers,
            naturals=Naturals.BEST_AND_WORST if self.has_naturals else Naturals.NONE,
            reason=f"{self.ability} {target}" if now.target is None else "",
        )
        if now.target is None and self.ability not in sheet.scores:
            return rolled.but(settled=Outcome.CANNOT, reason=f"no {self.ability} score")
        return rolled

    @property
    def brief(self) -> str:
        return f"{dice_name(self.dice)} at or under {self.ability}"

    def sentence(self, rules: CampaignRules) -> str:
        naturals = " A 1 always succeeds and a 20 always fails." if self.has_naturals else ""
        return f"Roll {self.brief}.{naturals}"


class InSix(Tagged):
    kind: Literal["in-six"] = "in-six"
    number: Sixths
    by_trait: Annotated[dict[Name, Sixths], InOrder] = Field(default={}, max_length=limits.TRAITS)

    def prospect(self, sheet: Sheet, rules: CampaignRules, now: Circumstances) -> Prospect:
        return _best_number("1d6", self.number, self.by_trait, sheet, now)

    @property
    def brief(self) -> str:
        return f"{self.number}-in-6"

    def sentence(self, rules: CampaignRules) -> str:
        others = "".join(f"; {trait} {x}-in-6" for trait, x in self.by_trait.items())
        return f"Roll a d6: {self.brief}{others}."


class Percentile(Tagged):
    kind: Literal["percentile"] = "percentile"
    number: Percent
    by_trait: Annotated[dict[Name, ByLevel], InOrder] = Field(default={}, max_length=limits.TRAITS)
    """Each trait's numbers from level 1 up. The first serves level 0, the last all above."""

    def prospect(self, sheet: Sheet, rules: CampaignRules, now: Circumstances) -> Prospect:
        at_level = {
            trait: numbers[max(1, min(sheet.level, len(numbers))) - 1]
            for trait, numbers in self.by_trait.items()
        }
        return _best_number("1d100", self.number, at_level, sheet, now)

    @property
    def brief(self) -> str:
        by_level = f", by level for {listed(self.by_trait)}" if self.by_trait else ""
        return f"{self.number}%{by_level}"

    def sentence(self, rules: CampaignRules) -> str:
        others = "".join(
            f"; {trait} {', '.join(map(str, numbers))} by level"
            for trait, numbers in self.by_trait.items()
        )
        return f"Roll d100 at or under {self.number}{others}."


def _best_number(
    dice: str, usual: int, by_trait: dict[str, int], sheet: Sheet, now: Circumstances
) -> Prospect:
    """A character with several of the traits rolls against the best of their numbers."""
    trait = first_match(sorted(by_trait, key=lambda name: -by_trait[name]), sheet.traits)
    return Prospect(
        dice=dice,
        target=now.target_or(by_trait[trait] if trait else usual),
        under=True,
        modifiers=now.modifiers,
        reason=f"{trait} {by_trait[trait]}" if trait and now.target is None else "",
    )
