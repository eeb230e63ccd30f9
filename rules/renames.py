"""Following a class through its renames. Stored rules keep the names of their day."""

from collections.abc import Iterable

from django.db.models import QuerySet

from characters.models import CharacterClass
from characters.traits import trait_key
from rules.models.subjects import Revision, class_changes
from rules.state import CampaignState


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
