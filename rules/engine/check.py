"""The Check: dice, a share of level, a modifier and a class bonus against a Difficulty."""

from enum import StrEnum
from typing import Literal

from campaigns.lib.values import Tagged
from campaigns.lib.wording import listed
from characters.sheet import Ability, Sheet
from characters.traits import first_match
from rules.engine.campaign_rules import CampaignRules
from rules.engine.dice import dice_name
from rules.engine.fields import CheckDice, Number, Traits
from rules.engine.prospect import Circumstances, Naturals, Prospect, terms

DIFFICULTIES = 15, 18, 20


class LevelShare(StrEnum):
    NONE = "none"
    THIRD = "third"
    HALF = "half"
    FULL = "full"

    def of(self, level: int) -> int:
        return {"none": 0, "third": level // 3, "half": level // 2, "full": level}[self]

    @property
    def label(self) -> str:
        labels = {"none": "no level", "third": "a third of level", "half": "half level"}
        return labels.get(self, "level")


class Check(Tagged):
    kind: Literal["check"] = "check"
    ability: Ability
    difficulty: Number
    favoured: Traits = ()
    dice: CheckDice = "1d20"
    level_share: LevelShare = LevelShare.HALF
    bonus: Number | None = None
    """For the favoured, where it is not the campaign's."""
    naturals: bool = False

    def prospect(self, sheet: Sheet, rules: CampaignRules, now: Circumstances) -> Prospect:
        favoured_as = first_match(self.favoured, sheet.traits) or first_match(
            rules.classes_favoured_on(self.ability), sheet.classes
        )
        return Prospect(
            dice=self.dice,
            target=now.target_or(self.difficulty),
            terms=terms(
                (self.level_share.of(sheet.level), "level"),
                (rules.modifiers.modifier(sheet.scores.get(self.ability)), self.ability.value),
                (self.favoured_bonus(rules), favoured_as),
            ),
            modifiers=now.modifiers,
            naturals=Naturals.BEST_AND_WORST if self.naturals else Naturals.NONE,
        )

    def favoured_bonus(self, rules: CampaignRules) -> int:
        return rules.check_bonus if self.bonus is None else self.bonus

    @property
    def brief(self) -> str:
        dice = "" if self.dice == "1d20" else f" on {dice_name(self.dice)}"
        return f"{self.ability} against {self.difficulty}{dice}"

    def sentence(self, rules: CampaignRules) -> str:
        level = "" if self.level_share is LevelShare.NONE else f" + {self.level_share.label}"
        dice = dice_name(self.dice)
        text = f"Roll {dice}{level} + {self.ability} modifier against {self.difficulty}."
        favoured = dict.fromkeys((*self.favoured, *rules.classes_favoured_on(self.ability)))
        if favoured and self.favoured_bonus(rules):
            text += f" {self.favoured_bonus(rules):+} for {listed(favoured, 'or')}."
        if self.naturals:
            text += " The best face always succeeds and the worst always fails."
        return text


PLAIN_CHECK = Check(ability=Ability.STR, difficulty=DIFFICULTIES[0])
