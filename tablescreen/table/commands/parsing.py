"""The Command box. Its preview and its Enter key read the text with the same code."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from django.http import QueryDict

from campaigns.access import Viewer
from campaigns.audience import Audience
from campaigns.lib import limits
from campaigns.lib.errors import Refused
from campaigns.lib.wording import counted, listed
from campaigns.log.writer import Log
from characters.models import Character, Status
from characters.past import played
from rules.engine.campaign_rules import TURN_MINUTES
from rules.engine.dice import Dice, parse_dice
from rules.engine.odds_text import OddsText
from rules.engine.roll import Result
from tablescreen.table import clock, roster
from tablescreen.table.commands import names, shorthand
from tablescreen.table.commands.roll import read_order
from tablescreen.table.ending import end_session
from tablescreen.table.entries.forecasts import forecast
from tablescreen.table.entries.undo import last_step
from tablescreen.table.game_time import day_and_time, span
from tablescreen.table.rolls import roll_requests, rolling
from tablescreen.table.rolls.planning import plan
from tablescreen.table.screen.controls import Controls
from tablescreen.table.state import TableState

STARTS_WITH_DICE = re.compile(r"\d*d[\d%]", re.ASCII | re.IGNORECASE)


@dataclass(frozen=True)
class Command:
    does: str
    """What follows "Enter" in the preview."""
    run: Callable[[Log], object]
    audience: Audience | None = None
    cautions: tuple[str, ...] = ()
    forecast: Callable[[], str] = str
    """What else it would change, worked out only for the preview."""


def understand(text: str, viewer: Viewer, data: QueryDict | None = None) -> Command:
    """Understands the whole text or refuses it. The data is the screen's controls."""
    if len(text) > limits.COMMAND_LENGTH:
        raise Refused(f"A command can be at most {limits.COMMAND_LENGTH} characters long.")
    if "\0" in text:
        raise Refused("A command cannot hold a null character.")
    words, state = shorthand.words_of(text), TableState(viewer.campaign)
    controls = Controls(state, data or QueryDict())
    match [word.lower() for word in words]:
        case []:
            raise Refused("Type a command, or ? for the list.")
        case ["note", *_]:
            return _note(text.strip()[len("note") :])
        case ["undo"]:
            step = last_step(viewer)
            return Command(
                f"undoes {step.what}",
                step.take_back,
                forecast=lambda: forecast(state, step.repairs),
            )
        case ["end", "session"]:
            return Command("ends the session.", end_session)
        case ["fight"] | ["fight", "over"]:
            return Command("marks the fight as over.", clock.end_fight)
        case ["turn" | "turns" | "min" | "minutes" as unit, *amount] if _is_amount(amount):
            minutes = int(amount[0] if amount else 1) * (TURN_MINUTES if "turn" in unit else 1)
            clock.require_span(minutes)
            does = f"lets {span(minutes)} pass, to {day_and_time(state.minute + minutes)}."
            return Command(does, partial(clock.advance_clock, minutes=minutes))
        case ["turn" | "turns" | "min" | "minutes", amount] if shorthand.SIGNED.fullmatch(amount):
            raise Refused("Give a plain number. To go back, undo, or set the clock: clock 09:00.")
        case ["clock", *when]:
            return _set_clock(when, state)
        case ["torch" | "lantern" as light] | ["light", "torch" | "lantern" as light]:
            return _timer(light.title(), clock.light_turns(state.rules)[light.title()])
        case ["timer", *rest]:
            if len(rest) < 2:
                raise Refused("Give the turns and a name: timer 3 bless.")
            return _timer(" ".join(words[2:]), shorthand.number(rest[0], "The turns"))
        case ["ask", _, *_]:
            return _ask(names.with_name_joined(words[1:], state.names), controls)
        case [first, *_] if STARTS_WITH_DICE.match(first):
            return _dice(words)
        case ["roll", first, *_] if STARTS_WITH_DICE.match(first):
            return _dice(words[1:])
        case _:
            return _about_characters(names.with_name_joined(words, state.names), controls)


def example(state: TableState) -> str:
    """For the empty box: a command in this party's own names."""
    who = state.here[0].name.split()[0].lower() if state.here else ""
    return f"{who} dex" if who.isalpha() else "2d6+1"


def _about_characters(words: list[str], controls: Controls) -> Command:
    state = controls.state
    match [word.lower() for word in words]:
        case [who, "hp", amount] | [who, amount, "hp"]:
            return _hit_points(state, _several(who, state), amount)
        case [_, "hp", *_]:
            raise Refused("After hp, give a change such as -3 or a total such as 7.")
        case [who, amount] if shorthand.SIGNED.fullmatch(amount):
            raise Refused(f"Give a task before {amount}, or write {who} hp {amount}.")
        case [who, "level", level]:
            return _level(state, names.character(who, state.characters), level)
        case [who, "here" | "away" | "dead" as status]:
            return _status(state, _several(who, state), Status(status))
        case _:
            return _roll(words, controls)


def _read_dice(words: list[str]) -> tuple[Dice, list[int]]:
    """2d6+1, or with real dice 2d6+1 3,4"""
    has_faces = len(words) > 1 and shorthand.FACES.fullmatch(words[-1])
    faces = shorthand.faces(words[-1]) if has_faces and words[-2][-1] not in "+-xX*×" else []
    if len(words) > 1 and words[-1].isalpha():
        raise Refused(f"“{words[-1]}” is not dice. To name a roll, write 2d6 for reaction.")
    dice = parse_dice(" ".join(words[:-1] if faces else words))
    if faces:
        dice.typed_faces(faces)
    return dice, faces


def _is_amount(words: list[str]) -> bool:
    return not words or (len(words) == 1 and bool(shorthand.NUMBER.fullmatch(words[0])))


def _roll(words: list[str], controls: Controls) -> Command:
    state = controls.state
    order = controls.as_secret(read_order(words, state, controls.as_secret))
    planned = plan(state, order)
    results = planned.roll.results
    who = "; ".join(map(_previewed, results))
    run = partial(rolling.make_roll, state=state, order=order)
    return Command(f"rolls {order.rule.name} for {who}.", run, order.players_see, planned.cautions)


def _previewed(result: Result) -> str:
    patient = f" on {result.patient.name}" if result.patient else ""
    face = f", real die {result.die.total}" if result.die else ""
    return f"{result.actor.name}{patient}: {OddsText(result.prospect).needs}{face}"


def _ask(words: list[str], controls: Controls) -> Command:
    state = controls.state
    order = controls.as_secret(read_order(words, state, controls.as_secret))
    roll_requests.require_askable(order)
    names = listed(result.actor.name for result in plan(state, order).roll.results)
    run = partial(roll_requests.ask_phones, state=state, order=order)
    return Command(f"asks the phones for {order.rule.name}: {names}.", run, Audience.EVERYTHING)


def _dice(words: list[str]) -> Command:
    chosen = words[-1].startswith("@")
    audience = shorthand.audience(words.pop()) if chosen else Audience.EVERYTHING
    throw = list(takewhile(lambda word: word.lower() != "for", words))
    purpose = " ".join(words[len(throw) + 1 :])
    if throw != words and (not purpose or any(map(shorthand.NOT_A_REASON.match, purpose.split()))):
        raise Refused("After “for”, give only words. Numbers come before it, and an audience last.")
    dice, faces = _read_dice(throw)
    about = f" for {purpose}" if purpose else ""
    real = f", real dice {listed(map(str, faces))}" if faces else ""
    run = partial(rolling.roll_dice, dice=dice, faces=faces, audience=audience, purpose=purpose)
    return Command(f"rolls {dice}{about}{real}.", run, audience)


def _note(text: str) -> Command:
    start, _, last = text.rpartition(" ")
    audience = Audience.NOTHING
    # Anything else, such as @Eve, is a word of the note.
    if last.lower() in shorthand.AUDIENCES:
        text, audience = start, shorthand.audience(last)
    if audience is Audience.ATTEMPT:
        raise Refused("Players see everything of a note, or nothing.")
    if not text.strip():
        raise Refused("Now the note itself.")
    run = partial(rolling.write_note, text=text.strip(), audience=audience)
    return Command("writes the note.", run, audience)


def _set_clock(when: list[str], state: TableState) -> Command:
    match = re.fullmatch(r"(?:(?:day )?(\d{1,9})[ ,])?(\d\d?):(\d\d)", " ".join(when), re.ASCII)
    if match is None:
        raise Refused("Give a time, or a day and a time: clock 14 09:00.")
    minute = clock.clock_minute(
        state.minute, int(match[1]) if match[1] else None, int(match[2]), int(match[3])
    )
    return Command(
        f"sets the clock to {day_and_time(minute)}.", partial(clock.set_clock, minute=minute)
    )


def _timer(name: str, turns: int) -> Command:
    clock.require_timer(turns)
    if len(name) > limits.NAME_LENGTH:
        raise Refused(f"A name can be at most {limits.NAME_LENGTH} characters long.")
    run = partial(clock.start_timer, name=name, turns=turns)
    return Command(f"starts {name}, for {counted(turns, 'turn')}.", run, Audience.NOTHING)


def _several(who: str, state: TableState) -> list[Character]:
    if who == "all" and not state.here:
        raise Refused("Nobody is Here.")
    return state.here if who == "all" else names.characters(who, state.characters)


def _hit_points(state: TableState, characters: list[Character], word: str) -> Command:
    amount, relative = shorthand.hit_points(word)
    after = [played(c, roster.hit_point_effect(c, amount, relative=relative)) for c in characters]
    cautions = tuple(
        f"{c.name}'s maximum is {c.max_hit_points}."
        for c in after
        if c.max_hit_points and (c.hit_points or 0) > c.max_hit_points
    )

    def run(log: Log) -> None:
        for character in characters:
            roster.change_hit_points(log, state, character, amount, relative=relative)

    totals = listed(f"{character.name} at {character.hit_points} hp" for character in after)
    return Command(f"puts {totals}.", run, cautions=cautions)


def _level(state: TableState, character: Character, word: str) -> Command:
    amount, relative = shorthand.number(word, "The level"), bool(shorthand.SIGNED.fullmatch(word))
    level = played(character, roster.level_effect(character, amount, relative=relative)).level
    run = partial(
        roster.set_level, state=state, character=character, amount=amount, relative=relative
    )
    return Command(f"makes {character.name} level {level}.", run)


def _status(state: TableState, characters: list[Character], status: Status) -> Command:
    def run(log: Log) -> None:
        for character in characters:
            roster.set_status(log, state, character, status)

    return Command(f"marks {listed(c.name for c in characters)} {status.label}.", run)
