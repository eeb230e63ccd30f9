"""Where things stood, for a Referee who opens the table after a break."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from campaigns.models import Entry, GameSession
from rules.models import Proposal
from tablescreen.table.entries.records import read
from tablescreen.table.state import TableState

A_BREAK = timedelta(hours=8)
MOST_LOOSE_ENDS = 5


@dataclass(frozen=True)
class LastTime:
    session: GameSession
    party: list[str]
    loose_ends: list[str]
    proposals: int


def last_time(state: TableState, session: GameSession | None) -> LastTime | None:
    if session is None:
        return None
    if session.ended is None:
        latest = session.entries.order_by("-position").values_list("at", flat=True).first()
        if timezone.now() - (latest or session.started) < A_BREAK:
            return None
    flagged = Entry.objects.filter(campaign=state.campaign, flagged=True).order_by("-position")
    return LastTime(
        session,
        party=[
            f"{c.name} {c.health + ' hp' if c.is_here else c.get_status_display()}"
            for c in state.living
            if c.wounds or not c.is_here
        ],
        loose_ends=[read(entry.body).headline() for entry in flagged[:MOST_LOOSE_ENDS]],
        proposals=state.campaign.proposals.filter(state=Proposal.State.OPEN).count(),
    )
