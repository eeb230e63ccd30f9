"""The tables that are one click away."""

from typing import NamedTuple

from django.db.models.functions import Lower

from campaigns.models import Campaign
from rules.models import RandomTable

MOST_BUTTONS = 30


class TableButtons(NamedTuple):
    shown: list[RandomTable]
    are_more: bool


def table_buttons(campaign: Campaign) -> TableButtons:
    in_use = RandomTable.objects.filter(campaign=campaign, removed=False).only("uuid", "name")
    found = list(in_use.order_by(Lower("name"))[: MOST_BUTTONS + 1])
    return TableButtons(found[:MOST_BUTTONS], len(found) > MOST_BUTTONS)
