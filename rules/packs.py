"""Taking a campaign's rules out as a pack, and bringing a pack in."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from campaigns.log import Log
from campaigns.records import Event
from campaigns.wording import folded, listed
from characters.classes import save_class
from characters.models import CharacterClass
from characters.traits import distinct, trait_key
from rules import library
from rules.describing import differences
from rules.engine.task import TaskRule
from rules.library import Why
from rules.models import Task
from rules.pack_format import FORMAT, VERSION, Pack
from rules.shelf import Shelf

MOST_NAMED = 30


def export_pack(shelf: Shelf) -> Pack:
    tasks = sorted(shelf.all_tasks, key=lambda task: task.key)
    return Pack.model_validate(
        {
            "format": FORMAT,
            "version": VERSION,
            "name": shelf.campaign.name,
            "rules": shelf.rules,
            "classes": {known.name: known.features for known in shelf.classes},
            "tasks": {task.key: task.rule for task in tasks},
            "retired": [task.key for task in tasks if task.retired],
        }
    )


@dataclass(frozen=True)
class Step:
    """One thing that importing a pack would do."""

    id: str
    verb: str
    title: str
    details: list[str]
    take: Callable[[Log], object]


def steps(shelf: Shelf, pack: Pack) -> list[Step]:
    """What the pack adds and changes. Whatever it does not mention is left alone."""
    why = Why(f"From the pack {pack.name}", announce=False)
    found = []
    if pack.rules and (changes := differences(shelf.rules, pack.rules)):
        take = partial(library.revise, subject=shelf.rulebook, rule=pack.rules, why=why)
        found.append(Step("rules", "Changes", "The campaign rules", changes, take))
    return [*found, *_class_steps(shelf, pack), *_task_steps(shelf, pack, why)]


def import_pack(log: Log, pack: Pack, chosen: Collection[str]) -> int:
    log.viewer.require_referee()
    taken = [step for step in steps(Shelf(log.campaign), pack) if step.id in chosen]
    for step in taken:
        step.take(log)
    library.require_distinct_names(log.campaign)
    if taken:
        details = [f"{step.verb} {step.title}" for step in taken]
        if more := len(details[MOST_NAMED:]):
            details[MOST_NAMED:] = [f"and {more} more"]
        text = f"{log.viewer.member.name} imported the pack {pack.name}."
        log.write(Event(text=text, details=tuple(details)))
        log.refresh()
    return len(taken)


def _class_steps(shelf: Shelf, pack: Pack) -> list[Step]:
    known = {trait_key(own.name): own for own in shelf.classes}
    found = []
    for name in distinct(pack.classes):
        own, features = known.get(trait_key(name)), distinct(pack.classes[name])
        if own is None or tuple(own.features) != features:
            take = partial(
                save_class,
                edited=own or CharacterClass(),
                name=own.name if own else name,
                features=features,
            )
            details = [f"Features: {listed(features) or 'none'}"]
            verb = "Changes" if own else "Adds"
            found.append(Step(f"class:{name}", verb, f"The {name} class", details, take))
    return found


def _task_steps(shelf: Shelf, pack: Pack, why: Why) -> list[Step]:
    by_key = {task.key: task for task in shelf.all_tasks}
    by_name = {folded(task.rule.name): task for task in shelf.tasks if task.key not in pack.tasks}
    matched = {
        key: by_key.get(key) or by_name.pop(folded(rule.name), None)
        for key, rule in pack.tasks.items()
    }
    found = []
    for key, rule in pack.tasks.items():
        own, retired = matched[key], key in pack.retired
        if following := matched.get(rule.fine_print.leads_to or ""):
            rule = rule.but(fine_print=rule.fine_print.but(leads_to=following.key))
        if own:
            details = differences(own.rule, rule)
        else:
            details = [rule.procedure.sentence(pack.rules or shelf.rules)]
        if retired != bool(own and own.retired):
            details.append("Retired" if retired else "Restored")
        if details:
            take = partial(_take_task, own=own, key=key, rule=rule, retired=retired, why=why)
            found.append(
                Step(f"task:{key}", "Changes" if own else "Adds", rule.name, details, take)
            )
    return found


def _take_task(
    log: Log, own: Task | None, key: str, rule: TaskRule, retired: bool, why: Why
) -> None:
    if own:
        library.revise(log, own, rule, why)
    library.set_retired(log, own or library.add_task(log, rule, why, key), why, retired=retired)
