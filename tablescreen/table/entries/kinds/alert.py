from collections.abc import Sequence
from typing import ClassVar, Literal
from uuid import UUID

from campaigns.audience import Audience
from campaigns.log.records import (
    Effect,
    Event,
    Mentioned,
    Mentions,
    Part,
    Record,
    if_open,
    public,
)
from tablescreen.table.timekeeping import passes_time


@public
class Alert(Event):
    """What the passing of time brought about."""

    stops_undo: ClassVar[bool] = False

    kind: Literal["alert"] = "alert"  # type: ignore[assignment]
    urgent: bool = True
    faces: tuple[int, ...] = ()
    """The d6 of each wandering-monster check, as version 0.1.0 stored them."""
    timer: UUID | None = None
    """The one that ran out."""

    def told(self, audience: Audience) -> Record | None:
        return if_open(self.but(timer=None), audience)

    def mentions(self) -> Mentions:
        return [Mentioned(Part.TIMER, self.timer)] if self.timer else ()

    def stands_with(self, cause: Sequence[Effect] | None) -> bool:
        """A monster check goes with its time. A timer's warning follows the timer instead."""
        return bool(self.timer) or passes_time(cause or ())
