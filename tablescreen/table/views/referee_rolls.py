from campaigns.access import CampaignRequest, referee_view
from campaigns.lib.errors import Refused
from campaigns.lib.submissions import cleaned
from tablescreen.table import referee_rolls
from tablescreen.table.actions import Action
from tablescreen.table.entries.kinds.initiative import Initiative
from tablescreen.table.entries.kinds.morale import read_score
from tablescreen.table.entries.kinds.referee_roll import read_two_d6
from tablescreen.table.forms import RefereeRollForm
from tablescreen.table.screen.controls import Controls
from tablescreen.table.state import TableState
from tablescreen.table.views.acting import action_view


@referee_view
@action_view()
def roll(request: CampaignRequest, state: TableState) -> Action:
    """Whoever is ticked is the speaker. A hireling is named by the button in their own menu."""
    data = cleaned(RefereeRollForm(request.POST))
    match data["roll"]:
        case "reaction":
            ticked = Controls(state, request.POST).picked
            if len(ticked) > 1:
                raise Refused("Only one can speak. Tick just the speaker.")
            unthrown = referee_rolls.reaction(state, ticked[0] if ticked else None)
        case "morale":
            hireling = state.character(data["hireling"]) if data["hireling"] else None
            unthrown = referee_rolls.morale(state, hireling, read_score(data["score"]))
        case "surprise":
            unthrown = referee_rolls.surprise(state, {})
        case _:
            unthrown = Initiative
    return referee_rolls.MakeRefereeRoll(unthrown, read_two_d6(data["real"]))
