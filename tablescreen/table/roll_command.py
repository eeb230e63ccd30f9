"""WHO TASK [FACE] [on WHO] [with WHO] [+N | -N [reason]]... [vs N] [@audience]"""

from collections.abc import Sequence
from itertools import takewhile

from campaigns.audience import Audience
from campaigns.errors import Refused
from campaigns.wording import counted
from characters.models import Character
from characters.sheet import Ability
from rules.models import Task
from tablescreen.table import naming, planning, shorthand
from tablescreen.table.orders import Entrant, Order
from tablescreen.table.scene import Scene

KEYWORDS = ("on", "with", "vs")


def read_order(words: Sequence[str], scene: Scene) -> Order:
    who, *rest = words
    named = None if who.lower() in ("all", "best") else naming.characters(who, scene.characters)
    order = _task(rest, scene)
    faces = _faces(rest)
    order, patients = _others(rest, order, scene)
    faces = faces or _faces(rest)
    order = _circumstances(rest, order)
    actors = named or _party(scene, order, best_only=who.lower() == "best")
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


def _task(rest: list[str], scene: Scene) -> Order:
    if not rest:
        raise Refused("Now the task: the start of its name, or an ability such as dex.")
    # A number in a name, Door 2, is no die. The first word is the task's whatever it looks like.
    names = [*(task.definition["name"] for task in scene.tasks), *(p.name for p in scene.prep)]
    rest[:] = naming.with_name_joined(rest, names, spare=0)
    words = [rest[0], *takewhile(_is_of_a_name, rest[1:])]
    del rest[: len(words)]
    found = naming.task(words, scene.tasks, scene.prep)
    if isinstance(found, Ability):
        return Order.unlisted(found)
    return Order.for_task(found) if isinstance(found, Task) else Order.for_prep(found)


def _faces(rest: list[str]) -> list[int]:
    return shorthand.faces(rest.pop(0)) if rest and shorthand.FACES.fullmatch(rest[0]) else []


def _is_of_a_name(word: str) -> bool:
    return word.lower() not in KEYWORDS and word[0] not in "+-@0123456789"


def _others(rest: list[str], order: Order, scene: Scene) -> tuple[Order, list[Character]]:
    """`on` names patients or watchers, and `with` names helpers."""
    fine_print, patients, seen = order.rule.fine_print, [], set()
    while rest and (keyword := rest[0].lower()) in ("on", "with"):
        if len(rest) < 2 or keyword in seen:
            raise Refused(f"After “{keyword}”, give names once, joined by commas.")
        seen.add(keyword)
        rest[1:] = naming.with_name_joined(rest[1:], scene.names, spare=0)
        others = naming.characters(rest[1], scene.characters)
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


def _party(scene: Scene, order: Order, *, best_only: bool) -> Sequence[Character]:
    if best_only and order.place and order.players_see is Audience.ATTEMPT:
        raise Refused("Name who tries. The name of the best placed would hint at its numbers.")
    here = planning.require_somebody(order, planning.everyone_here(scene, order))
    best = planning.best_placed(scene, order, here) if best_only else None
    return [best] if best else here
