"""What players may read of the tables. Nothing else of them goes to a player's page or a pack."""

from collections.abc import Container

from rules.engine.random_tables.rule import RandomTableRule
from rules.models import RandomTable
from rules.state import CampaignState

WITHHELD = "[...]"
"""No longer than the shortest call, so that no row outgrows its limit."""


def shared_keys(state: CampaignState) -> set[str]:
    return {table.key for table in state.random_tables if table.shared}


def for_players(table: RandomTable, shared: Container[str]) -> RandomTableRule:
    """A call to no table at all is withheld too, or it would tell which names are private ones."""
    if all(key in shared for key in table.calls):
        return table.rule
    return table.rule.with_calls(lambda call: None if call.key in shared else WITHHELD)


def shared_rules(state: CampaignState) -> tuple[RandomTableRule, ...]:
    tables = state.campaign.random_tables.filter(shared=True, removed=False).defer("text")
    shared = {table.key: table for table in tables}
    return tuple(for_players(shared[key], shared) for key in sorted(shared))
