"""The end of an evening, and taking that back."""

from dataclasses import dataclass
from functools import partial

from campaigns import game_sessions
from campaigns.lib.errors import Refused
from campaigns.models import GameSession
from tablescreen.table.actions import Action, Preview, PreviewedAction
from tablescreen.table.attendance import attendance
from tablescreen.table.log import TableLog
from tablescreen.table.rolls.roll_requests import CancelRequests
from tablescreen.table.state import TableState


class EndSession(PreviewedAction):
    """Calls off what the phones were asked, and notes who was there and how they fared."""

    def preview(self, state: TableState) -> Preview:
        if not GameSession.objects.filter(campaign=state.campaign, ended=None).exists():
            raise Refused("No session is open.")
        return Preview("ends the session.")

    def run(self, log: TableLog) -> None:
        CancelRequests().run(log)
        health = [f"{c.name} {c.health} hp" for c in log.state.here if c.health]
        game_sessions.end_session(log, partial(attendance, log.state), health)


@dataclass
class ReopenSession(Action):
    session: GameSession

    def run(self, log: TableLog) -> None:
        game_sessions.reopen_session(log, self.session)
