"""The party from the table: hit points, Here, Away and Dead, levels and hirelings."""

from collections.abc import Mapping
from typing import Any

from campaigns import limits
from campaigns.errors import Refused
from campaigns.log import Log
from campaigns.models import Entry
from characters.editing import add_character, require_may_edit
from characters.models import SCORE_FIELDS, Character, Status
from characters.sheet import HIGHEST_LEVEL
from rules.engine.dice import parse_dice
from tablescreen.table.die import server_die
from tablescreen.table.records import (
    Applied,
    CharacterChange,
    Happening,
    HitPointChange,
    LevelChange,
    StatusChange,
)


def hit_points_after(character: Character, amount: int, *, relative: bool) -> int:
    """Healing stops at the maximum. A total that is typed is taken as it is."""
    now = character.hit_points
    if relative:
        if now is None:
            raise Refused(f"{character.name} has no hit points yet. Give a total first.")
        amount = min(now + amount, max(now, character.max_hit_points or limits.HIT_POINTS))
    if abs(amount) > limits.HIT_POINTS:
        raise Refused(f"Hit points can be at most {limits.HIT_POINTS:,} either way.")
    return amount


def change_hit_points(log: Log, character: Character, amount: int, *, relative: bool) -> None:
    require_may_edit(log.viewer, character)
    before, after = character.hit_points, hit_points_after(character, amount, relative=relative)
    if after != before:
        character.hit_points = after
        if before is None:
            character.fill_hit_points()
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
    log: Log, character: Character, had: int | None, cause: Entry | None = None, healing: int = 0
) -> None:
    change = (character.hit_points or 0) - (had or 0)
    verb = "has hp" if had is None else f"{'gains' if change > 0 else 'loses'} {abs(change)} hp:"
    effect = HitPointChange(character=character.uuid, by=change, had=had, healing=healing)
    _log(log, f"{character.name} {verb} {character.health}.", effect, cause)


def replay(log: Log, entry: Entry, effect: CharacterChange, direction: int) -> None:
    """Takes back the change of an entry that is now void (-1), or puts it back (1)."""
    character = log.campaign.characters.filter(uuid=effect.character).first()
    if character is None:
        return
    if isinstance(effect, HitPointChange):
        _replay_hit_points(log, character, entry, effect)
    else:
        _apply(log, character, effect, direction)


def _replay_hit_points(
    log: Log, character: Character, entry: Entry, effect: HitPointChange
) -> None:
    """Restoring puts back exactly what voiding took."""
    now = character.hit_points
    if effect.had is None:
        # The first total was no difference, so it can go only while nothing has followed it.
        before, after = (effect.by, None) if entry.void else (None, effect.by)
        if now == before:
            character.hit_points = after
            if character.max_hit_points == before:
                character.max_hit_points = None
                character.fill_hit_points()
    elif now is not None:
        if entry.void:
            ceiling = max(now, effect.had, character.max_hit_points or limits.HIT_POINTS)
            change = min(now - effect.by, ceiling) - now
        else:
            change = -Applied.model_validate(entry.applied).taken_back
        character.hit_points = max(-limits.HIT_POINTS, min(limits.HIT_POINTS, now + change))
        entry.applied = Applied(taken_back=change if entry.void else 0).stored()
        entry.save(update_fields=["applied"])
    character.save(update_fields=["hit_points", "max_hit_points"])
    log.refresh()


def set_status(log: Log, character: Character, status: Status) -> None:
    log.viewer.require_referee()
    if character.status != status:
        effect = StatusChange(
            character=character.uuid, before=Status(character.status), after=status
        )
        _apply(log, character, effect, 1)
        _log(log, f"{character.name} is {status.label}.", effect)


def set_level(log: Log, character: Character, level: int) -> None:
    log.viewer.require_referee()
    require_level(level)
    if character.level != level:
        effect = LevelChange(character=character.uuid, by=level - character.level)
        _apply(log, character, effect, 1)
        _log(log, f"{character.name} is now level {level}.", effect)


def require_level(level: int) -> None:
    if not 0 <= level <= HIGHEST_LEVEL:
        raise Refused(f"A level is 0 to {HIGHEST_LEVEL}, not {level}.")


def _apply(
    log: Log, character: Character, effect: LevelChange | StatusChange, direction: int
) -> None:
    if isinstance(effect, LevelChange):
        character.level = min(HIGHEST_LEVEL, max(0, character.level + direction * effect.by))
    else:
        before, after = (effect.before, effect.after)[::direction]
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


def _log(log: Log, text: str, effect: CharacterChange, cause: Entry | None = None) -> None:
    in_play = log.viewer.is_referee
    log.write(Happening(text=text, effect=effect), in_play=in_play, undoable=True, cause=cause)
