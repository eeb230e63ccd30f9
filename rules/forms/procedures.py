"""The fields of every procedure. Only those of the chosen one show, and only they count."""

from collections.abc import Iterator
from typing import Any, get_args

from django import forms

from rules.describing import PROCEDURES
from rules.engine.chance import UnderDice
from rules.engine.check import PLAIN_CHECK, LevelShare
from rules.engine.obstacle import PLAIN_OBSTACLE
from rules.engine.task import AnyProcedure
from rules.forms.fields import ABILITIES, TraitTable, number, traits, words
from rules.forms.nested import Paths, flattened, nested, validated

KINDS = {kind.model_fields["kind"].default: kind for kind in get_args(AnyProcedure)}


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
ARITHMETIC = ("dice", "level_share", "bonus", "naturals")
"""The fields of a Check that few groups touch."""
STARTING_VALUES = {
    **flattened(PLAIN_OBSTACLE, PATHS["obstacle"]),
    **flattened(PLAIN_CHECK, PATHS["check"]),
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
        label="Level added",
        choices=[(share.value, share.label) for share in LevelShare],
        required=False,
    )
    bonus = number("Bonus for the favoured", "Blank for the campaign's usual one.")
    naturals = forms.BooleanField(label="The best face succeeds, the worst fails", required=False)
    under_dice = forms.ChoiceField(
        label="Roll under with", choices=[(d, d) for d in get_args(UnderDice)], required=False
    )
    under_naturals = forms.BooleanField(label="On a d20, 1 succeeds and 20 fails", required=False)
    sixths = number("Chances in 6")
    sixths_by_trait = TraitTable(label="Others by trait", by_level=False, help_text="Elf, Dwarf: 2")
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

    def main_rows(self) -> list[tuple[forms.BoundField, str]]:
        return [row for row in self.procedure_rows() if row[0].name not in ARITHMETIC]

    def arithmetic(self) -> list[forms.BoundField]:
        return [self[name] for name in ARITHMETIC]

    @property
    def has_own_arithmetic(self) -> bool:
        return any(self.initial.get(name) != STARTING_VALUES[name] for name in ARITHMETIC)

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
