"""What frames every page of a player's, whichever app draws it."""

from dataclasses import dataclass

from django.http import HttpRequest

from campaigns.access import Viewer
from characters.models import Character
from rules.engine.odds_text import OddsText
from tablescreen.table.game_time import day_and_time
from tablescreen.table.log import state_for_a_page
from tablescreen.table.models import RollRequest
from tablescreen.table.rolls import roll_requests
from tablescreen.table.state import TableState


@dataclass(frozen=True)
class Phone:
    viewer: Viewer
    state: TableState

    @property
    def characters(self) -> list[Character]:
        return [c for c in self.state.living if c.player_id == self.viewer.member.pk]

    @property
    def unclaimed(self) -> list[Character]:
        return [c for c in self.state.living if c.player_id is None]

    @property
    def requests(self) -> list[tuple[RollRequest, OddsText]]:
        own = (r for r in self.state.requests if r.character.player_id == self.viewer.member.pk)
        return roll_requests.odds_texts(self.state, own)

    @property
    def clock(self) -> str:
        return day_and_time(self.state.minute) if self.viewer.campaign.players_see_clock else ""


def phone_context(request: HttpRequest) -> dict[str, Phone]:
    viewer: Viewer | None = getattr(request, "viewer", None)
    if viewer is None or viewer.is_referee:
        return {}
    return {"phone": Phone(viewer, state_for_a_page(viewer.campaign, "characters", "clock"))}
