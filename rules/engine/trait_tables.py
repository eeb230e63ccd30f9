"""Numbers that depend on a character's traits, and how they are typed."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from campaigns.lib.errors import Refused
from characters.sheet import Sheet
from characters.traits import first_match
from rules.engine.prospect import Circumstances, Prospect


def under_best_number(
    dice: str, usual: int, by_trait: Mapping[str, int], sheet: Sheet, now: Circumstances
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


@dataclass(frozen=True)
class TraitLines:
    """Traits, then their number or their numbers by level, a line each."""

    by_level: bool
    example: str = ""

    def write(self, value: Mapping[str, Any]) -> str:
        return "\n".join(
            f"{trait}: {', '.join(map(str, numbers)) if self.by_level else numbers}"
            for trait, numbers in value.items()
        )

    def read(self, text: str) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for line in filter(None, map(str.strip, text.splitlines())):
            trait, _, listed = line.rpartition(":")
            words = listed.replace("%", "").replace(",", " ").split()
            fits = words and all(word.isdecimal() and len(word) < 5 for word in words)
            if not (trait.strip() and fits and (self.by_level or len(words) == 1)) or ":" in trait:
                example = self.example or ("Thief: 15, 20, 25" if self.by_level else "Elf: 2")
                raise Refused(f"“{line}” should look like {example}, one to a line.")
            for name in filter(None, map(str.strip, trait.split(","))):
                if first_match(table, [name]):
                    raise Refused(f"{name} has two lines.")
                table[name] = [int(word) for word in words] if self.by_level else int(words[0])
        return table
