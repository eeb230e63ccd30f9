"""The end of an evening."""

from campaigns import game_sessions
from campaigns.log import Log
from tablescreen.table import requests
from tablescreen.table.scene import Scene


def end_session(log: Log) -> None:
    """Calls off what the phones were asked, and notes who was there and how they fared."""
    here = Scene(log.campaign).here
    requests.cancel(log)
    health = [f"{character.name} {character.health} hp" for character in here if character.health]
    game_sessions.end_session(log, {c.uuid: c.name for c in here}, health)
