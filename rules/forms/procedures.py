"""The fields of every procedure. Only those of the chosen one show, and only they count."""

from collections.abc import Iterator
from typing import Any, get_args

from django import forms

from campaigns.forms import CommaList
from characters.sheet import Ability
from rules.describing import PROCEDURES
from rules.engine.chance import InSix, Percentile, UnderDice, UnderScore
from rules.engine.check import Check, LevelShare
from rules.engine.obstacle import Obstacle
from rules.engine.task import AnyProcedure
from rules.forms.nested import Paths, flattened, nested, validated

ABILITIES = [(ability.value, ability.full_name) for ability in Ability]
KINDS: dict[str, type[AnyProcedure]] = {
    "check": Check,
    "obstacle": Obstacle,
    "under-score": UnderScore,
    "in-six": InSix,
    "percentile": Percentile,
}


def _paths(*same: str, **renamed: str) -> Paths:
    return {name: (name,) for name in same} | {name: (own,) for name, own in renamed.items()}


PATHS = {
    "check": _paths(
        "ability", "difficulty", "favoured", "dice", "level_share", "bonus", "naturals"
    ),
    "obstacle": _paths("ability", "minimum", "roll", "automatic_for", "favoured", "equipment"),
    "under-score": _paths("ability", under_dice="dice", under_naturals="naturals"),
    "in-six": _paths(sixths="number", sixths_by_trait="by_trait"),
    "percentile": _paths(percent="number", percent_by_trait="by_trait"),
}
STARTING_VALUES = {
    "ability": Ability.STR,
    "difficulty": 15,
    "dice": "1d20",
    "level_share": LevelShare.HALF,
    "minimum": 13,
    "roll": 11,
    "under_dice": "1d20",
    "under_naturals": True,
    "sixths": 1,
    "percent": 10,
}


def procedure_fields(procedure: AnyProcedure) -> dict[str, Any]:
    return {
        **STARTING_VALUES,
        "kind": procedure.kind,
        **flattened(procedure, PATHS[procedure.kind]),
    }


class TraitTable(forms.CharField):
    """One trait a line, with its number or its numbers by level."""

    def __init__(self, *, by_level: bool, **kwargs: Any) -> None:
        self.by_level = by_level
        super().__init__(
            required=False, max_length=10_000, widget=forms.Textarea({"rows": 3}), **kwargs
        )

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return "\n".join(
            f"{trait}: {', '.join(map(str, numbers)) if self.by_level else numbers}"
            for trait, numbers in value.items()
        )

    def clean(self, value: Any) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for line in filter(None, map(str.strip, super().clean(value).splitlines())):
            trait, _, listed = line.rpartition(":")
            words = listed.replace("%", "").replace(",", " ").split()
            fits = words and all(word.isdecimal() and len(word) < 5 for word in words)
            if not (trait.strip() and fits and (self.by_level or len(words) == 1)) or ":" in trait:
                example = "Thief: 15, 20, 25" if self.by_level else "Elf: 2"
                raise forms.ValidationError(f"“{line}” should look like {example}, one to a line.")
            if trait.strip() in table:
                raise forms.ValidationError(f"{trait.strip()} has two lines.")
            table[trait.strip()] = [int(word) for word in words] if self.by_level else int(words[0])
        return table


def number(label: str, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, help_text=help_text)


def words(label: str, help_text: str = "") -> forms.CharField:
    return forms.CharField(label=label, required=False, help_text=help_text)


def traits(label: str, help_text: str = "") -> CommaList:
    return CommaList(label=label, required=False, help_text=help_text)


class ProcedureForm(forms.Form):
    kind = forms.ChoiceField(label="Procedure", choices=PROCEDURES, widget=forms.RadioSelect)
    ability = forms.ChoiceField(choices=ABILITIES, required=False)
    difficulty = number("Difficulty", "15 is average, 18 difficult.")
    minimum = number("Automatic at", "13 is challenging, 16 difficult, 18 hard.")
    roll = number("Else roll", "6, 11 or 16.")
    favoured = traits("Favoured", "Classes, features, ancestries or backgrounds, with commas.")
    automatic_for = traits("Automatic only for", "Classes. Blank for anyone.")
    equipment = words("Equipment needed")
    dice = words("Dice")
    level_share = forms.ChoiceField(
        label="Adds", choices=[(share.value, share.label) for share in LevelShare], required=False
    )
    bonus = number("Own bonus", "Blank for the campaign's.")
    naturals = forms.BooleanField(label="The best face succeeds, the worst fails", required=False)
    under_dice = forms.ChoiceField(
        label="Roll under with", choices=[(d, d) for d in get_args(UnderDice)], required=False
    )
    under_naturals = forms.BooleanField(label="On a d20, 1 succeeds and 20 fails", required=False)
    sixths = number("Chances in 6")
    sixths_by_trait = TraitTable(label="Others by trait", by_level=False, help_text="Elf: 2")
    percent = number("Percent")
    percent_by_trait = TraitTable(
        label="By trait and level", by_level=True, help_text="From level 1 up. Thief: 15, 20, 25"
    )

    procedure: AnyProcedure

    def procedure_rows(self) -> Iterator[tuple[forms.BoundField, str]]:
        """Each field, with the procedures that use it."""
        for name in ProcedureForm.base_fields:
            if kinds := [kind for kind, paths in PATHS.items() if name in paths]:
                yield self[name], " ".join(kinds)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "kind" in data:
            paths = PATHS[data["kind"]]
            for field, _ in self.procedure_rows():
                if field.name not in paths:
                    self.errors.pop(field.name, None)
            if procedure := validated(self, KINDS[data["kind"]], nested(data, paths), paths):
                self.procedure = procedure
        return data
