from campaigns.access import CampaignRequest, referee_view
from campaigns.lib.submissions import cleaned
from rules.random_tables.lookup import TableLookup
from tablescreen.table.actions import Action
from tablescreen.table.forms import RealDiceForm, TableRollForm
from tablescreen.table.grammar import shorthand
from tablescreen.table.state import TableState
from tablescreen.table.table_rolls import CheckForMonsters, RollOnTable
from tablescreen.table.views.acting import action_view


@referee_view
@action_view(then="table")
def roll_on_table(request: CampaignRequest, state: TableState) -> Action:
    data = cleaned(TableRollForm(request.POST))
    typed = shorthand.throws(shorthand.words_of(data["real"]))
    return RollOnTable(data["table"], TableLookup(state.campaign), typed=typed)


@referee_view
@action_view()
def check_for_monsters(request: CampaignRequest, state: TableState) -> Action:
    data = cleaned(RealDiceForm(request.POST))
    return CheckForMonsters(typed=shorthand.throws(shorthand.words_of(data["real"])))
