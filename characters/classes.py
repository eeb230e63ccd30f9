"""A campaign's list of classes."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from campaigns.lib import limits
from campaigns.lib.errors import Refused
from campaigns.lib.wording import listed
from campaigns.log.writer import Log
from campaigns.models import Campaign, Game
from characters.models import CharacterClass
from characters.past import SHEETS
from characters.traits import distinct, first_match, trait_key

_THIEF_SKILLS = ["Pick Locks", "Find and Remove Traps"]
STARTING_CLASSES: dict[str, dict[str, list[str]]] = {
    Game.SWORDS_AND_WIZARDRY: {
        **{name: [] for name in ("Assassin", "Cleric", "Druid", "Fighter", "Magic-User")},
        **{name: [] for name in ("Monk", "Paladin", "Ranger")},
        "Thief": _THIEF_SKILLS,
    },
    Game.WHITE_BOX: {name: [] for name in ("Cleric", "Fighter", "Magic-User")},
    Game.LABYRINTH_LORD: {
        **{name: [] for name in ("Cleric", "Dwarf", "Elf", "Fighter", "Halfling", "Magic-User")},
        "Thief": _THIEF_SKILLS,
    },
}


def start_classes(campaign: Campaign) -> None:
    CharacterClass.objects.bulk_create(
        CharacterClass(campaign=campaign, name=name, features=features)
        for name, features in STARTING_CLASSES[campaign.game].items()
    )


def enrol(campaign: Campaign, names: Iterable[str]) -> list[str]:
    """The campaign's own spelling of each class. One that it lacks joins the list."""
    known = {trait_key(name): name for name in campaign.classes.values_list("name", flat=True)}
    wanted = distinct(names)
    for name in wanted:
        if trait_key(name) not in known:
            _require_room(len(known))
            known[trait_key(name)] = campaign.classes.create(name=name).name
    return [known[trait_key(name)] for name in wanted]


def new_classes(campaign: Campaign, names: Iterable[str]) -> list[str]:
    """A line for the log on each, since a misspelt class would quietly lose its bonuses."""
    known, lines = list(campaign.classes.values_list("name", flat=True)), []
    for name in (name for name in distinct(names) if not first_match(known, [name])):
        alike = get_close_matches(name.title(), known, n=1, cutoff=0.75)
        lines.append(f"{name} is a new class" + (f", unless it is {alike[0]}" if alike else ""))
    return lines


def save_class(log: Log, edited: CharacterClass, name: str, features: Sequence[str]) -> None:
    """Only the row and the sheets. `rules.classes` keeps the bonuses, the history and the log."""
    log.viewer.require_referee()
    others = log.campaign.classes.exclude(uuid=edited.uuid).values_list("name", flat=True)
    if twin := first_match(others, [name]):
        raise Refused(f"The campaign already has {twin}.")
    _require_room(len(others))
    if len(features) > limits.TRAITS:
        raise Refused(f"A class can have at most {limits.TRAITS} features.")
    if edited.pk and edited.name != name:
        _rename_on_sheets(log, edited.name, name)
    edited.campaign, edited.name, edited.features = log.campaign, name, list(features)
    edited.save()


def _rename_on_sheets(log: Log, old: str, new: str) -> None:
    for character in log.campaign.characters.all():
        if old in character.classes:
            classes = [new if name == old else name for name in character.classes]
            SHEETS.update(character, {"classes": classes})


def remove_class(log: Log, removed: CharacterClass) -> None:
    log.viewer.require_referee()
    if holders := [c.name for c in log.campaign.characters.all() if removed.name in c.classes]:
        raise Refused(f"{removed.name} is still the class of {listed(holders)}.")
    removed.delete()


def _require_room(classes: int) -> None:
    if classes >= limits.CLASSES:
        raise Refused(f"A campaign can have at most {limits.CLASSES} classes.")
