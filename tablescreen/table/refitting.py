"""A roll with other facts and the same die."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from campaigns.errors import Refused
from characters.models import Character
from rules.engine.dice import parse_dice
from rules.engine.prospect import Circumstances, Naturals, Outcome, Prospect, Term
from rules.engine.roll import Result, Roll, resolve
from rules.engine.task import Method
from rules.models import Task
from tablescreen.table import planning
from tablescreen.table.die import server_die
from tablescreen.table.records import RollRecord
from tablescreen.table.scene import Scene


class Changes(TypedDict, total=False):
    who: Character
    face: int
    modifiers: tuple[Term, ...]
    target: int
    overruled: Outcome | None
    complication: bool
    patient: Character
    healing: int
    minutes: int


def refit(
    scene: Scene,
    record: RollRecord,
    task: Task | None,
    results: Sequence[Changes],
    watchers: Sequence[Changes],
) -> RollRecord:
    """Whatever is not changed keeps the numbers of its day."""
    before = roll = record.roll
    if task:
        method = task.rule.method
        roll = roll.but(method=method, helpers=roll.helpers if method.fine_print.helpers else ())
        record = record.but(task=task.uuid, offer=planning.offer(scene, method), cautions=())
    refitted = tuple(
        _refit(scene, roll, before.method, result, changes)
        for result, changes in zip(before.results, results, strict=True)
    )
    characters = [result.actor.character for result in refitted if result.actor.character]
    if len(set(characters)) < len(characters):
        raise Refused("One character cannot roll twice in one entry.")
    roll = roll.but(results=refitted, watchers=_watchers(scene, roll, before, watchers))
    return record.but(roll=resolve(roll, server_die))


def _watchers(
    scene: Scene, roll: Roll, before: Roll, changes: Sequence[Changes]
) -> tuple[Result, ...]:
    watching, watched = roll.method.watching, before.method.watching
    if not (watching and watched):
        return planning.watchers(scene, roll.method, ())
    watch = Roll(method=watching, results=())
    pairs = zip(before.watchers, changes, strict=True)
    return tuple(_refit(scene, watch, watched, *pair) for pair in pairs)


def _refit(scene: Scene, roll: Roll, was: Method, old: Result, changes: Changes) -> Result:
    result = old
    if who := changes.get("who"):
        result = result.but(actor=planning.actor(who))
    if result.actor != old.actor or roll.method != was:
        result = result.but(prospect=_prospect(scene, roll, was, result, old))
    if "modifiers" in changes:
        result = result.but(prospect=result.prospect.but(modifiers=changes["modifiers"]))
    if "target" in changes:
        result = result.but(prospect=result.prospect.but(target=changes["target"], one_off=True))
    result = _with_dice(roll.method, was, result, old, changes)
    return result.but(
        corrected=old.corrected or result != old or roll.method != was,
        overruled=changes.get("overruled", old.overruled),
        complication=changes.get("complication", old.complication),
    )


def _prospect(scene: Scene, roll: Roll, was: Method, result: Result, old: Result) -> Prospect:
    same_task = roll.method == was
    stands = same_task and old.prospect.one_off and old.prospect.naturals is not Naturals.ONLY_BEST
    now = Circumstances(old.prospect.modifiers, old.prospect.target if stands else None)
    if result.actor.character is None:
        bonus = sum(term.value for term in old.prospect.terms)
        return roll.method.npc_prospect(scene.rules, bonus, now)
    sheet = replace(scene.sheet(scene.character(result.actor.character)), level=result.actor.level)
    helpers = [h.name for h in roll.helpers if h.character != result.actor.character]
    return roll.method.prospect(sheet, scene.rules, now, helpers)


def _with_dice(
    method: Method, was: Method, result: Result, old: Result, changes: Changes
) -> Result:
    fine_print, dice, who = method.fine_print, result.prospect.dice, result.actor
    if "face" in changes:
        result = result.but(throw=planning.typed(dice, changes["face"], who))
    elif old.throw and dice != old.prospect.dice:
        raise Refused(
            f"{method.name} rolls {parse_dice(dice)}, so {who.name}'s {old.prospect.dice} cannot "
            "stand. Give a new face, or void this entry and roll again."
        )
    if fine_print.healing != was.fine_print.healing:
        result = result.but(healing=None, patient=old.patient if fine_print.healing else None)
    if fine_print.minutes != was.fine_print.minutes:
        result = result.but(minutes=None)
    if fine_print.healing:
        if patient := changes.get("patient"):
            result = result.but(patient=planning.actor(patient))
        if "healing" in changes:
            amount = fine_print.healing_dice
            result = result.but(healing=planning.typed(amount, changes["healing"], who))
    if "minutes" in changes:
        result = result.but(minutes=planning.typed(fine_print.minutes, changes["minutes"], who))
    return result
