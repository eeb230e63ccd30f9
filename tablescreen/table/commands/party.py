from campaigns.lib.errors import Refused
from characters.models import Character, Status
from tablescreen.table.commands import names, shorthand
from tablescreen.table.commands.base import Typed, command
from tablescreen.table.hit_points import ChangeHitPoints
from tablescreen.table.roster import ChangeLevel, SetStatus
from tablescreen.table.state import TableState


@command(
    {"pip hp -3 · pip hp 7": "Hit points", "pip hp -1d6 · pip hp 13/26": "Rolled; with a maximum"}
)
def hit_points(typed: Typed) -> ChangeHitPoints | None:
    match typed.lowered_from_who:
        case [_, "hp"]:
            raise Refused("After hp, give a change such as -3 or a total such as 7.")
        case [who, "hp", *amount]:
            return ChangeHitPoints.read(_several(who, typed.state), amount)
        case [who, word, "hp"]:
            return ChangeHitPoints.read(_several(who, typed.state), [word])
    return None


@command({"pip away · pip here · pip dead": "Who is there"})
def status(typed: Typed) -> SetStatus | None:
    match typed.lowered_from_who:
        case [who, "here" | "away" | "dead" as word]:
            return SetStatus(_several(who, typed.state), Status(word))
    return None


@command({"pip level 5": "A new level"})
def level(typed: Typed) -> ChangeLevel | None:
    match typed.lowered_from_who:
        case [who, "level", word]:
            character = names.character(who, typed.state.characters)
            is_relative = bool(shorthand.SIGNED.fullmatch(word))
            return ChangeLevel(character, shorthand.number(word, "The level"), is_relative)
    return None


def _several(who: str, state: TableState) -> list[Character]:
    if who == "all" and not state.here:
        raise Refused("Nobody is Here.")
    return state.here if who == "all" else names.characters(who, state.characters)
