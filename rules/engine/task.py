"""A task's rule: a procedure, who sees the roll, and the fine print."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field, model_validator

from campaigns.audience import Audience
from campaigns.lib.values import Value
from campaigns.lib.wording import counted, listed
from characters.sheet import Ability, Sheet
from characters.traits import first_match
from rules.engine.campaign_rules import CampaignRules
from rules.engine.dice_parser import parse_dice
from rules.engine.fields import LONGEST_MINUTES, Amount, Name, Number, Prose, Traits, Words
from rules.engine.procedures.registry import PROCEDURES, AnyProcedure
from rules.engine.prospect import Circumstances, Prospect, terms

CONTESTED_KINDS = [kind for kind, procedure in PROCEDURES.items() if procedure.can_be_contested]


class Phrase(Value):
    """What players read of a hidden roll, after the names."""

    one: Name = "tries something"
    several: Words = ""

    def about(self, names: Sequence[str]) -> str:
        if len(names) > 1 and self.several:
            return f"{listed(names)} {self.several.rstrip('.')}."
        return " ".join(f"{name} {self.one.rstrip('.')}." for name in names)


class Helpers(Value):
    most: int = Field(ge=1, le=20)
    bonus: Number
    consequence: Prose = ""
    """What follows a success with helpers."""


class Healing(Value):
    amount: Amount
    within_minutes: int = Field(ge=0, le=LONGEST_MINUTES)


class FinePrint(Value):
    noticed_with: Ability | None = None
    helpers: Helpers | None = None
    rivals: bool = False
    reactions: Traits = ()
    """The reactions along which a success shifts, worst first."""
    healing: Healing | None = None
    minutes: Amount | None = None
    only_for: Traits = ()
    once_per_place: bool = False
    leads_to: Name | None = None
    """The key of the task that a success offers."""

    @property
    def healing_dice(self) -> str | None:
        return self.healing.amount if self.healing else None

    @property
    def time_is_rolled(self) -> bool:
        return bool(self.minutes and parse_dice(self.minutes).addends)

    @property
    def joins_actors(self) -> bool:
        """Whether several who roll it share one winner, one watcher or one span of time."""
        return bool(self.rivals or self.reactions or self.noticed_with or self.minutes)

    def sentences(self) -> list[str]:
        lines = []
        if self.only_for:
            lines.append(f"Only for {listed(self.only_for, 'or')}.")
        if self.noticed_with:
            lines.append(f"A watcher notices on a {self.noticed_with} check that equals the total.")
        if helpers := self.helpers:
            lines.append(f"Up to {counted(helpers.most, 'helper')}, at {helpers.bonus:+} each.")
        if self.rivals:
            lines.append("Among rivals the highest total wins, if it succeeds.")
        if self.reactions:
            lines.append(f"Shifts a reaction one step along {', '.join(self.reactions)}.")
        if healing := self.healing:
            window = counted(healing.within_minutes, "minute")
            lines.append(f"Heals {healing.amount}, if begun within {window} of the fight.")
        if self.minutes:
            lines.append(f"Takes {self.minutes} {'minute' if self.minutes == '1' else 'minutes'}.")
        if self.once_per_place:
            lines.append("One attempt for each character at each place.")
        return lines


class Method(Value):
    """The part of a rule that settles a roll. Each entry keeps a copy from its day."""

    name: Name
    procedure: AnyProcedure
    phrase: Phrase = Phrase()
    fine_print: FinePrint = FinePrint()

    @model_validator(mode="after")
    def _contests_compare_totals(self) -> Self:
        contested = self.fine_print.noticed_with or self.fine_print.rivals
        if contested and not self.procedure.can_be_contested:
            able = listed((PROCEDURES[kind].label for kind in CONTESTED_KINDS), "or")
            raise ValueError(f"only a {able} can be noticed or have rivals")
        return self

    def is_for(self, sheet: Sheet) -> bool:
        only_for = self.fine_print.only_for
        return not only_for or first_match(only_for, sheet.traits) is not None

    def prospect(
        self, sheet: Sheet, rules: CampaignRules, now: Circumstances, helpers: Sequence[str] = ()
    ) -> Prospect:
        alone = self.procedure.prospect(sheet, rules, now)
        bonus = self.fine_print.helpers.bonus if self.fine_print.helpers else 0
        helped = terms(*((bonus, f"{name} helps") for name in helpers))
        return alone.but(terms=(*alone.terms, *helped), one_off=alone.target == now.target)

    def npc_prospect(self, rules: CampaignRules, bonus: int, now: Circumstances) -> Prospect:
        """An NPC has no sheet, only one number that the Referee gives."""
        return self.prospect(Sheet(), rules, now).but(terms=terms((bonus, "NPC")))

    @property
    def watching(self) -> "Method | None":
        """The check that a watcher makes, if there is one."""
        ability = self.fine_print.noticed_with
        if ability is None:
            return None
        return Method(name=self.name, procedure=self.procedure.watching(ability))

    @property
    def ability(self) -> Ability | None:
        return getattr(self.procedure, "ability", None)


class TaskRule(Method):
    audience: Audience = Audience.EVERYTHING
    text: Prose = ""
    source: Words = ""
    house_rulings: Prose = ""
    """What in this rule is not the source's."""

    @property
    def method(self) -> Method:
        return Method(
            name=self.name, procedure=self.procedure, phrase=self.phrase, fine_print=self.fine_print
        )
