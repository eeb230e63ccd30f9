"""The words that people use for a sheet's fields, classes and ancestries."""

from campaigns.lib.wording import folded
from characters.classes import STARTING_CLASSES
from characters.models import SCORE_FIELDS
from characters.sheet import Ability
from characters.traits import trait_key

_SHORTEST = {
    "STR": "s st",
    "DEX": "d dx",
    "CON": "c co cn",
    "INT": "i in",
    "WIS": "w ws wi",
    "CHA": "ch",
}
SHORTEST_SCORE_LABELS = {
    label: SCORE_FIELDS[Ability(ability)]
    for ability, labels in _SHORTEST.items()
    for label in labels.split()
}
SCORE_LABELS = {
    **{ability.value.lower(): name for ability, name in SCORE_FIELDS.items()},
    **{name: name for name in SCORE_FIELDS.values()},
    "chr": "charisma",
}
# Where a table has two headings for one field, the earlier in this list wins.
_HEADINGS = {
    "name": "charactername pcname charname character pc char name hero adventurer",
    "ancestry": "ancestry race species kin kindred heritage",
    "classes": "class classes characterclass classlevel classandlevel raceclass",
    "level": "level lvl lv lev characterlevel",
    "hit_points": "currenthp hpcurrent currenthitpoints hitpointscurrent hp hitpoints hits health",
    "max_hit_points": "maxhp hpmax maxhitpoints hitpointsmax maximumhitpoints maximumhp totalhp",
    "backgrounds": "background backgrounds occupation profession secondaryskill",
    "status": "status",
}
HEADINGS = {
    **{heading: name for name, headings in _HEADINGS.items() for heading in headings.split()},
    **SCORE_LABELS,
    **{f"{label}score": name for label, name in SCORE_LABELS.items()},
    **SHORTEST_SCORE_LABELS,
}
ANCESTRIES = {
    trait_key(name): name
    for name in ("Human", "Dwarf", "Elf", "Half-elf", "Halfling", "Gnome", "Half-orc")
}
_KINDREDS = ("half", "high", "wood", "grey", "gray", "hill", "mountain")
CLASSES = {
    **{trait_key(name): name for game in STARTING_CLASSES.values() for name in game},
    **{trait_key(name): name for name in ("Bard", "Barbarian", "Illusionist", "Wizard")},
    "f": "Fighter",
    "fm": "Fighter",
    "c": "Cleric",
    "t": "Thief",
    "wiz": "Wizard",
}
SCORE_ORDERS = {
    "STR INT WIS DEX CON CHA": "B/X, AD&D, Old-School Essentials",
    "STR DEX CON INT WIS CHA": "Swords & Wizardry, Labyrinth Lord, d20",
    "STR INT WIS CON DEX CHA": "the original game, Holmes",
}


def heading_key(text: str) -> str:
    return "".join(letter for letter in folded(text[:60]) if letter.isalnum())


def split_ancestry(text: str) -> tuple[str, str]:
    """The ancestry that starts a description (Dwarf, Half Elf, High Elf), and the rest."""
    words = text.split()
    if words[1:] and words[0].lower() in _KINDREDS:
        length = 2 if trait_key(words[1]) in (*ANCESTRIES, "orc") else 0
    else:
        length = 1 if words and trait_key(words[0]) in ANCESTRIES else 0
    return (" ".join(words[:length]), " ".join(words[length:])) if length else ("", text)
