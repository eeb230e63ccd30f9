"""What players may read of the tables. Nothing else of them goes to a player's page or a pack."""

from collections.abc import Container

from campaigns.lib.wording import folded_name
from rules.engine.random_tables.rule import RandomTableRule
from rules.state import CampaignState

WITHHELD = "[…]"
"""No longer than the shortest call, so that no row outgrows its limit."""


def shared_keys(state: CampaignState) -> set[str]:
    return {folded_name(table.name) for table in state.random_tables if table.shared}


def for_players(rule: RandomTableRule, shared: Container[str]) -> RandomTableRule:
    """A call to no table at all is withheld too, or it would tell which names are private ones."""
    return rule.with_calls(lambda call: None if call.key in shared else WITHHELD)


def shared_rules(state: CampaignState) -> tuple[RandomTableRule, ...]:
    tables = state.campaign.random_tables.filter(shared=True, removed=False).defer("text")
    rules = sorted((table.rule for table in tables), key=lambda rule: rule.key)
    shared = {rule.key for rule in rules}
    return tuple(for_players(rule, shared) for rule in rules)
