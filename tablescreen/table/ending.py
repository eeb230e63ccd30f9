"""The end of an evening."""

from functools import partial

from campaigns import game_sessions
from campaigns.log.writer import Log
from tablescreen.table.attendance import attendance
from tablescreen.table.rolls import roll_requests
from tablescreen.table.state import TableState


def end_session(log: Log) -> None:
    """Calls off what the phones were asked, and notes who was there and how they fared."""
    state = TableState(log.campaign)
    roll_requests.cancel(log)
    health = [f"{c.name} {c.health} hp" for c in state.here if c.health]
    game_sessions.end_session(log, partial(attendance, state), health)
