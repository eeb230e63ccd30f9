"""The Obstacle: automatic for a high enough score, otherwise a bare d20."""

from typing import Literal

from campaigns.lib.values import Tagged
from campaigns.lib.wording import listed
from characters.modifiers import Score
from characters.sheet import Ability, Sheet
from characters.traits import first_match
from rules.engine.campaign_rules import CampaignRules
from rules.engine.fields import Number, Traits, Words
from rules.engine.prospect import (
    RULED_IMPOSSIBLE,
    Circumstances,
    Naturals,
    Outcome,
    Prospect,
    Ruling,
    terms,
)

MINIMUMS = 13, 16, 18
ROLLS = 6, 11, 16


class Obstacle(Tagged):
    kind: Literal["obstacle"] = "obstacle"
    ability: Ability
    minimum: Score
    roll: Number
    automatic_for: Traits = ()
    """The classes to which automatic success is limited, if it is."""
    favoured: Traits = ()
    equipment: Words = ""

    def prospect(self, sheet: Sheet, rules: CampaignRules, now: Circumstances) -> Prospect:
        rolled = Prospect(
            target=now.target_or(self.roll),
            terms=terms((rules.obstacle_bonus, first_match(self.favoured, sheet.traits))),
            modifiers=now.modifiers,
            naturals=Naturals.WORST_FAILS,
        )
        if now.ruling is Ruling.UNEQUIPPED:
            return rolled.but(settled=Outcome.CANNOT, reason=f"no {self.equipment or 'equipment'}")
        if now.ruling is Ruling.IMPOSSIBLE:
            return rolled.but(settled=Outcome.CANNOT, reason=RULED_IMPOSSIBLE)
        if now.ruling is Ruling.NATURAL_20:
            return rolled.but(target=20, naturals=Naturals.ONLY_BEST, reason="natural 20 only")
        score = sheet.scores.get(self.ability)
        of_class = (*sheet.classes, *sheet.features)
        has_class = not self.automatic_for or first_match(self.automatic_for, of_class)
        if score is not None and score >= self.minimum and has_class:
            reason = f"{self.ability} {score}; {self.minimum}+ needs no roll"
            return rolled.but(settled=Outcome.AUTOMATIC, reason=reason)
        return rolled

    @property
    def brief(self) -> str:
        limit = f" for {listed(self.automatic_for)}" if self.automatic_for else ""
        return f"{self.ability} {self.minimum}+ automatic{limit}, else roll {self.roll}+"

    def sentence(self, rules: CampaignRules) -> str:
        text = f"{self.brief}."
        if self.favoured:
            text += f" {rules.obstacle_bonus:+} for {listed(self.favoured, 'or')}."
        if self.equipment:
            text += f" Needs {self.equipment}."
        return text


PLAIN_OBSTACLE = Obstacle(ability=Ability.STR, minimum=MINIMUMS[0], roll=ROLLS[1])
