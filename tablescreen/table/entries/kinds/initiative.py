from typing import ClassVar, Literal, Self

from campaigns.audience import Audience
from tablescreen.table.entries.kinds.referee_roll import RefereeRoll, RefereeRollFix


class Initiative(RefereeRoll):
    """The party's die comes first."""

    usual_audience: ClassVar[Audience] = Audience.EVERYTHING

    kind: Literal["initiative"] = "initiative"

    @property
    def subject(self) -> str:
        return "Initiative"

    @property
    def shown(self) -> str:
        return "·".join(map(str, self.throw.faces))

    @property
    def answer(self) -> str:
        party, monsters = self.throw.faces
        if party == monsters:
            return "Simultaneous"
        return "Party first" if party > monsters else "Monsters first"

    def fix_form(self) -> type[RefereeRollFix[Self]]:
        return RefereeRollFix
