import re

from campaigns.lib.errors import Refused
from campaigns.lib.wording import folded
from rules.engine.campaign_rules import TURN_MINUTES
from tablescreen.table.clock import (
    EndFight,
    PassTime,
    SetClock,
    StartTimer,
    StopTimer,
    clock_minute,
    light_turns,
)
from tablescreen.table.commands.base import Typed, command
from tablescreen.table.game_time import DAY_MINUTES
from tablescreen.table.grammar import shorthand

UNITS = {"turn": TURN_MINUTES, "turns": TURN_MINUTES, "min": 1, "minutes": 1}
REST_UNITS = UNITS | {"minute": 1, "hour": 60, "hours": 60, "day": DAY_MINUTES, "days": DAY_MINUTES}


@command({"turn · turn 2 · min 5": "Time passes"})
def pass_time(typed: Typed) -> PassTime | None:
    match typed.lowered:
        case [unit] if unit in UNITS:
            return PassTime(UNITS[unit])
        case [unit, amount] if unit in UNITS and shorthand.NUMBER.fullmatch(amount):
            return PassTime(UNITS[unit] * int(amount))
        case [unit, amount] if unit in UNITS and shorthand.SIGNED.fullmatch(amount):
            raise Refused("Give a plain number. To go back, undo, or set the clock: clock 09:00.")
    return None


@command({"rest · rest 48": "A turn's rest, or a night's"})
def rest(typed: Typed) -> PassTime | None:
    match typed.lowered:
        case ["rest"]:
            return PassTime(TURN_MINUTES, at_rest=True)
        case ["rest", turns] if shorthand.NUMBER.fullmatch(turns):
            return PassTime(TURN_MINUTES * int(turns), at_rest=True)
        case ["rest", amount, unit] if unit in REST_UNITS and shorthand.NUMBER.fullmatch(amount):
            return PassTime(REST_UNITS[unit] * int(amount), at_rest=True)
        case ["rest", *_]:
            raise Refused("Give turns, minutes or hours: rest 3, rest 30 min or rest 8 hours.")
    return None


@command({"clock 14 09:00": "Set the clock"})
def set_clock(typed: Typed) -> SetClock | None:
    word, *when = typed.lowered
    if word != "clock":
        return None
    match = re.fullmatch(r"(?:(?:day )?(\d{1,9})[ ,])?(\d\d?):(\d\d)", " ".join(when), re.ASCII)
    if match is None:
        raise Refused("Give a time, or a day and a time: clock 14 09:00.")
    day = int(match[1]) if match[1] else None
    return SetClock(clock_minute(typed.state.minute, day, int(match[2]), int(match[3])))


@command({"torch · lantern": "Light one"})
def light(typed: Typed) -> StartTimer | None:
    match typed.lowered:
        case ["torch" | "lantern" as word] | ["light", "torch" | "lantern" as word]:
            return StartTimer(word.title(), light_turns(typed.state.rules)[word.title()])
    return None


@command({"torch out": "Put a light or a timer away"})
def put_out(typed: Typed) -> StopTimer | None:
    *name, last = typed.lowered
    if last != "out" or not name:
        return None
    wanted = folded(" ".join(name))
    if timer := next((t for t in typed.state.timers if folded(t.name) == wanted), None):
        return StopTimer(timer.uuid)
    if wanted in ("torch", "lantern"):
        raise Refused(f"No {wanted} is lit.")
    return None


@command({"timer 3 bless": "Three turns"})
def timer(typed: Typed) -> StartTimer | None:
    match typed.lowered:
        case ["timer", turns, _, *_]:
            return StartTimer(" ".join(typed.words[2:]), shorthand.number(turns, "The turns"))
        case ["timer", *_]:
            raise Refused("Give the turns and a name: timer 3 bless.")
    return None


@command({"fight over": "Starts the window for first aid"})
def end_fight(typed: Typed) -> EndFight | None:
    return EndFight() if typed.lowered in (["fight"], ["fight", "over"]) else None
