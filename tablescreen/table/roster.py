"""The party from the table: hit points, Here, Away and Dead, levels and hirelings."""

from collections.abc import Mapping
from typing import Any

from campaigns.errors import Refused
from campaigns.log import Log
from campaigns.models import Entry
from characters.models import MOST_HIT_POINTS, SCORE_FIELDS, Character, Status
from characters.sheet import HIGHEST_LEVEL
from characters.sheets import add_character, require_may_edit
from rules.engine.dice import parse_dice
from tablescreen.table.die import server_die
from tablescreen.table.records import Applied, Effect, Happening


def hit_points_after(character: Character, amount: int, *, relative: bool) -> int:
    """Healing stops at the maximum. A total that is typed is taken as it is."""
    now = character.hit_points
    if relative:
        if now is None:
            raise Refused(f"{character.name} has no hit points yet. Give a total first.")
        amount = min(now + amount, max(now, character.max_hit_points or MOST_HIT_POINTS))
    if abs(amount) > MOST_HIT_POINTS:
        raise Refused(f"Hit points can be at most {MOST_HIT_POINTS:,} either way.")
    return amount


def change_hit_points(log: Log, character: Character, amount: int, *, relative: bool) -> None:
    require_may_edit(log.viewer, character)
    before, after = character.hit_points, hit_points_after(character, amount, relative=relative)
    if before is None and character.max_hit_points is None and after > 0:
        character.max_hit_points = after
    if after != before:
        character.hit_points = after
        character.save(update_fields=["hit_points", "max_hit_points"])
        log_hit_points(log, character, before)
        log.refresh()


def shift_hit_points(log: Log, character: Character, amount: int) -> int:
    """Returns the change that there was room for."""
    before = character.hit_points
    if before is None:
        return 0
    character.hit_points = hit_points_after(character, amount, relative=True)
    character.save(update_fields=["hit_points"])
    log.refresh()
    return character.hit_points - before


def log_hit_points(
    log: Log, character: Character, had: int | None, cause: Entry | None = None, settles: int = 0
) -> None:
    change = (character.hit_points or 0) - (had or 0)
    verb = "has hp" if had is None else f"{'gains' if change > 0 else 'loses'} {abs(change)} hp:"
    effect = Effect(character=character.uuid, hit_points=change, had=had, settles=settles)
    _log(log, f"{character.name} {verb} {character.health}.", effect, cause)


def replay_hit_points(log: Log, character: Character, entry: Entry, effect: Effect) -> None:
    """Takes back a change that is now void, or puts back exactly what voiding it took."""
    now = character.hit_points
    if effect.had is None:
        # The first total was no difference, so it can go only while nothing has followed it.
        before, after = (effect.hit_points, None) if entry.void else (None, effect.hit_points)
        if now == before:
            if character.max_hit_points == before:
                character.max_hit_points = after if after and after > 0 else None
            character.hit_points = after
    elif now is not None:
        if entry.void:
            ceiling = max(now, effect.had, character.max_hit_points or MOST_HIT_POINTS)
            change = min(now - effect.hit_points, ceiling) - now
        else:
            change = -Applied.model_validate(entry.applied).taken_back
        character.hit_points = max(-MOST_HIT_POINTS, min(MOST_HIT_POINTS, now + change))
        entry.applied = Applied(taken_back=change if entry.void else 0).stored()
        entry.save(update_fields=["applied"])
    character.save(update_fields=["hit_points", "max_hit_points"])
    log.refresh()


def set_status(log: Log, character: Character, status: Status) -> None:
    log.viewer.require_referee()
    if character.status != status:
        effect = Effect(character=character.uuid, status=(character.status, status.value))
        replay(log, character, effect, 1)
        _log(log, f"{character.name} is {status.label}.", effect)


def set_level(log: Log, character: Character, level: int) -> None:
    log.viewer.require_referee()
    require_level(level)
    if character.level != level:
        effect = Effect(character=character.uuid, levels=level - character.level)
        replay(log, character, effect, 1)
        _log(log, f"{character.name} is now level {level}.", effect)


def require_level(level: int) -> None:
    if not 0 <= level <= HIGHEST_LEVEL:
        raise Refused(f"A level is 0 to {HIGHEST_LEVEL}, not {level}.")


def replay(log: Log, character: Character, effect: Effect, direction: int) -> None:
    """Applies a level or a status (1), or takes it back (-1)."""
    character.level = min(HIGHEST_LEVEL, max(0, character.level + direction * effect.levels))
    if effect.status:
        before, after = effect.status[::direction]
        if character.status == before:
            character.status = after
    character.save(update_fields=["level", "status"])
    log.refresh()


def add_hireling(log: Log, fields: Mapping[str, Any], *, roll_scores: bool) -> Character:
    """Scores that were left blank can be rolled: 3d6, in order."""
    log.viewer.require_referee()
    blank = [name for name in SCORE_FIELDS.values() if roll_scores and fields[name] is None]
    rolled = {name: parse_dice("3d6").throw(server_die).total for name in blank}
    return add_character(log, {**fields, **rolled})


def _log(log: Log, text: str, effect: Effect, cause: Entry | None = None) -> None:
    in_play = log.viewer.is_referee
    log.write(Happening(text=text, effect=effect), in_play=in_play, undoable=True, cause=cause)
