from typing import Literal
from uuid import UUID

from campaigns.audience import Audience
from campaigns.log.records import Event, Mentioned, Mentions, Part, Record
from rules.engine.encounters import MoraleScore
from tablescreen.table.state import TableState


class Loyalty(Record):
    """A hireling's score. It is the Referee's secret, so it is in this log and not on the sheet."""

    kind: Literal["loyalty"] = "loyalty"
    character: UUID
    name: str
    score: MoraleScore

    def told(self, audience: Audience) -> Record | None:
        return Event(text=self.summary(), character=self.character).told(audience)

    def mentions(self) -> Mentions:
        return [Mentioned(Part.ACTOR, self.character)]

    def summary(self) -> str:
        return f"{self.name}'s loyalty is now {self.score}."


def loyalty_of(state: TableState, character: UUID) -> int:
    settings = state.standing.filter(kind="loyalty", body__character=str(character))
    last = settings.order_by("position").last()
    return Loyalty.model_validate(last.body).score if last else state.rules.encounters.loyalty
