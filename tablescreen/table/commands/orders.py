"""WHO TASK [FACE] [on WHO] [with WHO] [+N | -N [reason]]... [vs N] [@audience]"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from campaigns.audience import Audience
from campaigns.lib.errors import Refused
from campaigns.lib.wording import counted, folded
from characters.models import Character
from characters.sheet import Ability
from rules import name_history
from rules.models import Task
from tablescreen.table.commands import names, shorthand
from tablescreen.table.commands.names import Named
from tablescreen.table.models import PREP, Prep
from tablescreen.table.rolls import planning
from tablescreen.table.rolls.orders import Entrant, Order
from tablescreen.table.state import TableState

KEYWORDS = ("on", "with", "vs")
AsSecret = Callable[[Order], Order]
"""Makes an order as secret as the screen has promised."""


class Split(NamedTuple):
    """The words after WHO, parted where the task's name may end."""

    name: list[str]
    rest: list[str]


class Reading(NamedTuple):
    order: Order
    faces: list[int | None]
    patients: list[Character]


def read_order(
    words: Sequence[str], state: TableState, as_secret: AsSecret = lambda order: order
) -> Order:
    who, *rest = words
    named, splits = characters_named(who, state), _splits(rest, state)
    found = names.task(splits[-1].name, state.listed_tasks, state.prep)
    reading = _read_rest(_order_for(found), splits[-1].rest, state)
    _require_no_more_public(as_secret(reading.order), found, splits, state, as_secret)
    return _with_entrants(reading, who, named, state)


def read_as(
    order: Order,
    task: Task,
    words: Sequence[str],
    rest: Sequence[str],
    state: TableState,
    as_secret: AsSecret,
) -> Order:
    """For a command that has found its own task among the words, and left the `rest` of them."""
    who, *after = words
    named, reading = characters_named(who, state), _read_rest(order, rest, state)
    _require_no_more_public(as_secret(reading.order), task, _splits(after, state), state, as_secret)
    return _with_entrants(reading, who, named, state)


def characters_named(who: str, state: TableState) -> list[Character]:
    return [] if who.lower() in ("all", "best") else names.characters(who, state.characters)


def _with_entrants(reading: Reading, who: str, named: list[Character], state: TableState) -> Order:
    order, faces, patients = reading
    actors = named or _party(state, order, best_only=who.lower() == "best")
    for given, noun in ((faces, "face"), (patients, "patient")):
        if given and len(given) != len(actors):
            raise Refused(f"{counted(len(given), noun)} for {counted(len(actors), 'character')}.")
    entrants = tuple(
        Entrant(
            character=character.uuid,
            face=faces[index] if faces else None,
            patient=patients[index].uuid if patients else None,
        )
        for index, character in enumerate(actors)
    )
    return order.but(entrants=entrants)


def _splits(words: list[str], state: TableState) -> list[Split]:
    """Shortest name first. The last is what is meant: a number in a name, Door 2, is no die."""
    if not words:
        raise names.Unknown("Now the task: the start of its name, or an ability such as dex.")
    known = (each.name for each in names.as_named([*state.listed_tasks, *state.prep]))
    longest = len(words) + 1 - len(names.with_name_joined(words, known, spare=0))
    # The first word is the task's whatever it looks like.
    ends = {n + len(list(takewhile(is_of_a_name, words[n:]))) for n in range(1, longest + 1)}
    return [Split(words[:end], words[end:]) for end in sorted(ends)]


def _order_for(found: Ability | Task | Prep) -> Order:
    if isinstance(found, Ability):
        return Order.unlisted(found)
    return Order.for_task(found) if isinstance(found, Task) else Order.for_prep(found)


def _read_rest(order: Order, words: Sequence[str], state: TableState) -> Reading:
    rest = list(words)
    faces = _faces(rest)
    order, patients = _others(rest, order, state)
    faces = faces or _faces(rest)
    return Reading(_circumstances(rest, order), faces, patients)


def _require_no_more_public(
    order: Order,
    found: Ability | Task | Prep,
    splits: list[Split],
    state: TableState,
    as_secret: AsSecret,
) -> None:
    """Refuses words that may have meant a more secret roll before some name came or went.

    The tasks that a campaign began with, unrenamed, have always been there. A roll that loses to
    one of them was never what the words meant, and any other may have been.
    """
    rivals = list(_more_secret_rivals(order, found, splits, state, as_secret))
    constant = names.as_named(name_history.always_there(state.listed_tasks)) if rivals else []
    for typed, rival in rivals:
        others = [each for each in constant if each != rival]
        if names.best_matches(typed, [rival, *others]) == [rival]:
            meant = found.name if isinstance(found, Prep) else order.rule.name
            raise Refused(
                f"“{typed}” could be {meant} or {_described(rival)}, which is more secret. For "
                f"{meant}, add an audience such as @{order.players_see[0]}."
            )


def _more_secret_rivals(
    order: Order,
    found: Ability | Task | Prep,
    splits: list[Split],
    state: TableState,
    as_secret: AsSecret,
) -> Iterator[tuple[str, Named]]:
    if order.players_see is Audience.NOTHING:
        return
    secret = [task for task in state.all_tasks if task.is_secret]
    prep = {each.uuid: each for each in state.prep if each.audience != Audience.EVERYTHING}
    candidates = [
        *names.as_named([*state.tasks, *state.prep, *(task for task in secret if task.retired)]),
        *(Named(*former) for former in name_history.former_names(secret)),
        *(
            Named(prep[uuid], name)
            for uuid, name in sorted(PREP.former_names(state.campaign, prep))
        ),
    ]
    for name, rest in splits:
        typed = " ".join(name)
        for rival in names.all_matches(typed, candidates):
            is_the_choice = rival.thing == found and name == splits[-1].name
            if not is_the_choice and not _are_numbered_alike(typed, found, rival):
                with suppress(Refused):
                    other = _read_rest(_order_for(rival.thing), rest, state).order
                    if as_secret(other).players_see.openness < order.players_see.openness:
                        yield typed, rival


def _are_numbered_alike(typed: str, found: Ability | Task | Prep, rival: Named) -> bool:
    """Between the Referee's own Room 12 and Room 13, the number is the name's."""
    if not (isinstance(found, Prep) and isinstance(rival.thing, Prep)):
        return False
    numbered = re.compile(rf"{re.escape(folded(typed))} \d")
    return all(numbered.match(folded(name)) for name in (found.name, rival.name))


def _described(rival: Named) -> str:
    thing, name = rival
    if isinstance(thing, Task) and thing.retired:
        return f"the retired {name}"
    (_, today), *_ = names.as_named([thing])
    return name if name == today else f"{name} (now {today})"


def _faces(rest: list[str]) -> list[int | None]:
    if not (rest and shorthand.SOME_FACES.fullmatch(rest[0])):
        return []
    return [int(face) if face else None for face in rest.pop(0).split(",")]


def is_of_a_name(word: str) -> bool:
    return word.lower() not in KEYWORDS and word[0] not in "+-@,0123456789"


def _others(rest: list[str], order: Order, state: TableState) -> tuple[Order, list[Character]]:
    """`on` names patients or watchers, and `with` names helpers."""
    fine_print, patients, seen = order.rule.fine_print, [], set()
    while rest and (keyword := rest[0].lower()) in ("on", "with"):
        if len(rest) < 2 or keyword in seen:
            raise Refused(f"After “{keyword}”, give names once, joined by commas.")
        seen.add(keyword)
        rest[1:] = names.with_name_joined(rest[1:], state.names, spare=0)
        others = names.characters(rest[1], state.characters)
        del rest[:2]
        if keyword == "with" and fine_print.helpers:
            order = order.but(helpers=tuple(helper.uuid for helper in others))
        elif keyword == "on" and fine_print.healing:
            patients = others
        elif keyword == "on" and fine_print.noticed_with:
            order = order.but(watchers=tuple(Entrant(character=c.uuid) for c in others))
        else:
            lacks = "takes no helpers" if keyword == "with" else "is not done on anyone"
            raise Refused(f"{order.rule.name} {lacks}.")
    return order, patients


def _circumstances(rest: list[str], order: Order) -> Order:
    runs: list[list[str]] = [[]]
    words = iter(rest)
    for word in words:
        if word.lower() == "vs":
            if order.target is not None:
                raise Refused("Give “vs” once.")
            order = order.but(target=_target(next(words, "")))
            runs.append([])
        elif word.startswith("@"):
            if order.audience:
                raise Refused("Give one audience.")
            order = order.but(audience=shorthand.audience(word))
            runs.append([])
        else:
            runs[-1].append(word)
    return order.but(modifiers=tuple(term for run in runs for term in shorthand.modifiers(run)))


def _target(word: str) -> int:
    if word.isalpha():
        # It may be the threat of a save.
        raise names.Unknown(f"What follows “vs” must be a number, not “{word}”.")
    return shorthand.bounded(word, "What follows “vs”")


def _party(state: TableState, order: Order, *, best_only: bool) -> Sequence[Character]:
    if best_only and order.place and order.players_see is Audience.ATTEMPT:
        raise Refused("Name who tries. The name of the best placed would hint at its numbers.")
    here = planning.require_somebody(order, planning.everyone_here(state, order))
    best = planning.best_placed(state, order, here) if best_only else None
    return [best] if best else here
