"""Following a class through its renames. Stored rules keep the names of their day."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from characters.models import CharacterClass
from characters.traits import first_match, trait_key
from rules.class_rules import ClassChange, with_bonuses
from rules.engine.campaign_rules import CampaignRules
from rules.models import Revision, Rulebook
from rules.state import CampaignState


def under_todays_names(
    rulebook: Rulebook, since: QuerySet[Revision], *versions: CampaignRules
) -> list[CampaignRules]:
    """Rules from before the revisions `since`, with each bonus under its class's name of today."""
    changes = class_changes(since)
    classes = list(CharacterClass.objects.filter(campaign=rulebook.campaign_id))
    removed = (change.name for change in changes if not change.after)
    accounted_for = [*rulebook.rule.class_bonuses, *(known.name for known in classes), *removed]

    def today(name: str) -> str:
        for change in changes:
            if change.before and trait_key(change.before.name) == trait_key(name):
                name = change.name
        return first_match(accounted_for, [name]) or _holder_of_feature(name, classes)

    return [
        with_bonuses(rules, ((today(name), on) for name, on in rules.class_bonuses.items()))
        for rules in versions
    ]


def _holder_of_feature(name: str, classes: Sequence[CharacterClass]) -> str:
    """A rename made in 0.1.0 has no revision. Its one trace is the old name among the features."""
    holders = [known.name for known in classes if first_match(known.features, [name])]
    return holders[0] if len(holders) == 1 else name


def by_former_name(
    revisions: QuerySet[Revision], classes: Iterable[CharacterClass]
) -> dict[str, CharacterClass]:
    """Each class under the key of every name that it has had."""
    standing = {known.uuid: known for known in classes}
    return {
        trait_key(change.earliest.name): standing[change.uuid]
        for change in class_changes(revisions)
        if change.uuid in standing
    }


def todays_classes(state: CampaignState, names: Iterable[str]) -> list[str]:
    known = by_former_name(state.campaign.revisions.all(), state.classes)
    known |= {trait_key(each.name): each for each in state.classes}
    return [known[key].name if (key := trait_key(name)) in known else name for name in names]


def class_changes(revisions: QuerySet[Revision]) -> list[ClassChange]:
    """Oldest first."""
    stored = revisions.filter(class_change__isnull=False).order_by("version")
    return [ClassChange.model_validate(c) for c in stored.values_list("class_change", flat=True)]
