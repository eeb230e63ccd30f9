from uuid import UUID

from campaigns.access import CampaignRequest, referee_view
from campaigns.lib.submissions import cleaned
from rules.engine.campaign_rules import TURN_MINUTES
from tablescreen.table import clock
from tablescreen.table.actions import Action
from tablescreen.table.forms import ClockForm, MinutesForm, TimerForm
from tablescreen.table.state import TableState
from tablescreen.table.views.acting import action_view


@referee_view
@action_view()
def advance(request: CampaignRequest, state: TableState) -> Action:
    return clock.PassTime(**cleaned(MinutesForm(request.POST)))


@referee_view
@action_view()
def rest(request: CampaignRequest, state: TableState) -> Action:
    return clock.PassTime(TURN_MINUTES, at_rest=True)


@referee_view
@action_view()
def set_to(request: CampaignRequest, state: TableState) -> Action:
    data = cleaned(ClockForm(request.POST))
    day, time = data["day"], data["time"]
    return clock.SetClock(clock.clock_minute(state.minute, day, time.hour, time.minute))


@referee_view
@action_view()
def end_fight(request: CampaignRequest, state: TableState) -> Action:
    return clock.EndFight()


@referee_view
@action_view()
def start_timer(request: CampaignRequest, state: TableState) -> Action:
    return clock.StartTimer(**cleaned(TimerForm(request.POST)))


@referee_view
@action_view()
def stop_timer(request: CampaignRequest, state: TableState, uuid: UUID) -> Action:
    return clock.StopTimer(uuid)
