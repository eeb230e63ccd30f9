"""The party from the table: hit points, Here, Away and Dead, levels and hirelings.

An entry is written even if it changes nothing now, since it may once an earlier one is repaired.
"""

from collections.abc import Callable, Mapping
from typing import Any

from campaigns.lib import limits
from campaigns.lib.errors import Refused
from campaigns.log.writer import Log
from characters.editing import add_character, require_may_edit
from characters.effects import Sets, Shifts
from characters.models import SCORE_FIELDS, Character, Status
from characters.past import played
from characters.records import health_told, level_told, status_told
from characters.sheet import HIGHEST_LEVEL
from rules.engine.dice import parse_dice
from tablescreen.table.die import server_die
from tablescreen.table.entries.records import Happening
from tablescreen.table.entries.standing import enter
from tablescreen.table.state import TableState


def told(
    character: Character, effect: Sets | Shifts, tell: Callable[[Character, Character], str]
) -> Happening:
    text = tell(character, played(character, effect))
    return Happening(text=text, character=character.uuid, effects=(effect,))


def hit_point_effect(character: Character, amount: int, *, relative: bool) -> Sets | Shifts:
    """Healing stops at the maximum. A total that is typed is taken as it is."""
    now = character.hit_points
    if relative and now is None:
        raise Refused(f"{character.name} has no hit points yet. Give a total first.")
    if abs(min(0, (now or 0) + amount) if relative else amount) > limits.HIT_POINTS:
        raise Refused(f"Hit points can be at most {limits.HIT_POINTS:,} either way.")
    if relative:
        return Shifts(character=character.uuid, by=amount)
    return Sets(character=character.uuid, field="hit_points", to=amount)


def level_effect(character: Character, amount: int, *, relative: bool = False) -> Sets | Shifts:
    level = character.level + amount if relative else amount
    if not 0 <= level <= HIGHEST_LEVEL:
        raise Refused(f"A level is 0 to {HIGHEST_LEVEL}, not {level}.")
    if relative:
        return Shifts(character=character.uuid, field="level", by=amount)
    return Sets(character=character.uuid, field="level", to=amount)


def change_hit_points(
    log: Log, state: TableState, character: Character, amount: int, *, relative: bool
) -> None:
    require_may_edit(log.viewer, character)
    record = told(character, hit_point_effect(character, amount, relative=relative), health_told)
    enter(log, state, record, in_play=log.viewer.is_referee)


def set_level(
    log: Log, state: TableState, character: Character, amount: int, *, relative: bool = False
) -> None:
    log.viewer.require_referee()
    effect = level_effect(character, amount, relative=relative)
    enter(log, state, told(character, effect, level_told))


def set_status(log: Log, state: TableState, character: Character, status: Status) -> None:
    log.viewer.require_referee()
    effect = Sets(character=character.uuid, field="status", to=status.value)
    enter(log, state, told(character, effect, status_told))


def add_hireling(log: Log, fields: Mapping[str, Any], *, roll_scores: bool) -> Character:
    """Scores that were left blank can be rolled: 3d6, in order."""
    log.viewer.require_referee()
    blank = [name for name in SCORE_FIELDS.values() if roll_scores and fields[name] is None]
    rolled = {name: parse_dice("3d6").throw(server_die).total for name in blank}
    return add_character(log, {**fields, **rolled})
