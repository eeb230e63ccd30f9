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


def read_order(
    words: Sequence[str], state: TableState, as_secret: AsSecret = lambda order: order
) -> Order:
    who, *rest = words
    named = None if who.lower() in ("all", "best") else names.characters(who, state.characters)
    splits = _splits(rest, state)
    found = names.task(splits[-1].name, state.tasks, state.prep)
    order, faces, patients = _read_rest(found, splits[-1].rest, state)
    _require_no_more_public(as_secret(order), found, splits, state, as_secret)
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
    known = (each.name for each in names.as_named([*state.tasks, *state.prep]))
    longest = len(words) + 1 - len(names.with_name_joined(words, known, spare=0))
    # The first word is the task's whatever it looks like.
    ends = {n + len(list(takewhile(_is_of_a_name, words[n:]))) for n in range(1, longest + 1)}
    return [Split(words[:end], words[end:]) for end in sorted(ends)]


def _read_rest(
    found: Ability | Task | Prep, words: Sequence[str], state: TableState
) -> tuple[Order, list[int | None], list[Character]]:
    """The order, its faces and its patients."""
    if isinstance(found, Ability):
        order = Order.unlisted(found)
    else:
        order = Order.for_task(found) if isinstance(found, Task) else Order.for_prep(found)
    rest = list(words)
    faces = _faces(rest)
    order, patients = _others(rest, order, state)
    faces = faces or _faces(rest)
    return _circumstances(rest, order), faces, patients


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
    constant = names.as_named(name_history.always_there(state.tasks)) if rivals else []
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
                    other, _, _ = _read_rest(rival.thing, rest, state)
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


def _is_of_a_name(word: str) -> bool:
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
            order = order.but(target=shorthand.bounded(next(words, ""), "What follows “vs”"))
            runs.append([])
        elif word.startswith("@"):
            if order.audience:
                raise Refused("Give one audience.")
            order = order.but(audience=shorthand.audience(word))
            runs.append([])
        else:
            runs[-1].append(word)
    return order.but(modifiers=tuple(term for run in runs for term in shorthand.modifiers(run)))


def _party(state: TableState, order: Order, *, best_only: bool) -> Sequence[Character]:
    if best_only and order.place and order.players_see is Audience.ATTEMPT:
        raise Refused("Name who tries. The name of the best placed would hint at its numbers.")
    here = planning.require_somebody(order, planning.everyone_here(state, order))
    best = planning.best_placed(state, order, here) if best_only else None
    return [best] if best else here
