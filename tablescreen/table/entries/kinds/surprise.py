from typing import Any, Literal

from campaigns.lib.errors import Refused
from rules.engine.encounters import Surprise
from tablescreen.table.entries.kinds.referee_roll import RefereeRoll, RefereeRollFix
from tablescreen.table.grammar import shorthand

SIDES = tuple(Surprise.model_fields)


class SurpriseRoll(RefereeRoll):
    """The party's die comes first."""

    kind: Literal["surprise"] = "surprise"
    chances: Surprise = Surprise()
    after_spilling: bool = False

    @property
    def subject(self) -> str:
        return "Surprise"

    @property
    def stakes(self) -> str:
        monsters = f"monsters {self.chances.monsters}-in-6"
        if self.after_spilling and not self.chances.monsters:
            monsters = "the party spilled in, and surprises nobody"
        return f"party {self.chances.party}-in-6, {monsters}"

    @property
    def shown(self) -> str:
        return "·".join(map(str, self.throw.faces))

    @property
    def answer(self) -> str:
        return {
            (True, False): "Party surprised",
            (False, True): "Monsters surprised",
            (True, True): "Both, so neither",
            (False, False): "Nobody surprised",
        }[self.chances.surprised(*self.throw.faces)]

    def fix_form(self) -> "type[SurpriseFix]":
        return SurpriseFix


def read_sixths(text: str) -> int:
    sixths = shorthand.number(text, "A side's chance of surprise")
    if not 0 <= sixths <= 6:
        raise Refused(f"A side is surprised on 0 to 6 faces of its die, not {sixths}.")
    return sixths


class SurpriseFix(RefereeRollFix[SurpriseRoll]):
    def offer_facts(self) -> None:
        super().offer_facts()
        for side, sixths in self.record.chances:
            self.text(side, f"{side.title()}, chances in 6", str(sixths), required=True)

    def with_facts(self, record: SurpriseRoll, changes: dict[str, Any]) -> SurpriseRoll:
        changed = {side: read_sixths(changes[side]) for side in SIDES if side in changes}
        return record.but(chances=record.chances.but(**changed))
