"""Taking a campaign's rules out as a pack, and bringing a pack in."""

import hashlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial

from campaigns.audience import Side
from campaigns.lib import limits
from campaigns.lib.errors import Refused
from campaigns.lib.wording import folded, megabytes, shortened
from campaigns.log.records import Event
from characters.models import CharacterClass
from characters.traits import distinct, first_match, trait_key
from rules import library
from rules.class_rules import ClassRule, favoured_on, with_bonuses
from rules.classes import save_class
from rules.describing import differences
from rules.engine.task import TaskRule
from rules.library import Why
from rules.models import Task
from rules.pack_format import FORMAT, VERSION, Pack
from rules.random_tables.packing import arrivals
from rules.random_tables.sharing import shared_rules
from rules.renames import by_former_name
from rules.state import CampaignState, RulesLog
from rules.task_keys import free_key, is_shared_by_chance

MOST_NAMED = 30
LONGEST_DETAIL = 1_000


def export_pack(state: CampaignState) -> Pack:
    tasks = sorted(state.all_tasks, key=lambda task: task.key)
    sources = {task: task.source for task in tasks}
    originals = {task.key: rule for task, rule in sources.items() if rule and rule != task.rule}
    tables = shared_rules(state)
    return Pack.model_validate(
        {
            "format": FORMAT,
            "version": VERSION,
            "name": state.campaign.name,
            "rules": state.rules,
            "classes": {known.name: known.features for known in state.classes},
            "tasks": {task.key: task.rule for task in tasks},
            "retired": [task.key for task in tasks if task.retired],
            "originals": originals or None,
            "tables": tables or None,
        }
    )


def export_file(state: CampaignState) -> bytes:
    data = export_pack(state).text().encode()
    if len(data) > limits.PACK_BYTES:
        raise Refused(
            f"These rules are past the {megabytes(limits.PACK_BYTES)} that a pack can bring back. "
            "Export the campaign's archive instead."
        )
    return data


@dataclass(frozen=True)
class Step:
    """One thing that importing a pack would do."""

    id: str
    verb: str
    title: str
    details: list[str]
    take: Callable[[RulesLog], object]
    replaces: int | None = None
    """The version of the task that it would change."""

    @property
    def shown_details(self) -> list[str]:
        """`truncatechars` walks every letter in Python, and a pack may have millions."""
        return [shortened(detail, LONGEST_DETAIL) for detail in self.details]

    @property
    def adds_a_task(self) -> bool:
        return self.id.startswith("task:") and self.replaces is None


def steps(state: CampaignState, pack: Pack) -> list[Step]:
    """What the pack adds and changes. Whatever it does not mention is left alone."""
    why = Why(f"From the pack {pack.name}", announce=False)
    classes, tasks = _matched_classes(state, pack), _matched_tasks(state, pack)
    keys = _own_keys(state, pack, tasks)
    return [
        *_rules_steps(state, pack, classes, keys, why),
        *_class_steps(pack, classes, why),
        *_task_steps(state, pack, tasks, keys, why),
        *_table_steps(state, pack),
    ]


def digest(offered: list[Step]) -> str:
    """Of what a preview shows."""
    shown = hashlib.sha256()
    for step in offered:
        shown.update(ascii((step.id, step.verb, step.details, step.replaces)).encode())
    return shown.hexdigest()


def import_pack(log: RulesLog, pack: Pack, chosen: Collection[str], shown: str) -> int:
    log.viewer.require_referee()
    offered = steps(log.state, pack)
    if digest(offered) != shown:
        raise Refused("Not imported: the rules changed after this preview. Look it over again.")
    taken = [step for step in offered if step.id in chosen]
    library.require_room(len(log.state.all_tasks) + sum(step.adds_a_task for step in taken))
    with log.batched():
        for step in taken:
            step.take(log)
    library.require_distinct_names(log.campaign)
    # Whether a table was added or changed would tell players of a private namesake.
    if told := [step for step in taken if not step.id.startswith("table:")]:
        details = [f"{step.verb} {step.title}" for step in told]
        if more := len(details[MOST_NAMED:]):
            details[MOST_NAMED:] = [f"and {more} more"]
        text = f"{log.viewer.member.name} imported the pack {pack.name}."
        log.write(Event(text=text, details=tuple(details)))
        log.refresh(Side.PLAYERS)
    return len(taken)


def _rules_steps(
    state: CampaignState,
    pack: Pack,
    classes: Mapping[str, CharacterClass | None],
    keys: Mapping[str, str],
    why: Why,
) -> list[Step]:
    if pack.rules is None:
        return []
    names = {trait_key(name): own.name for name, own in classes.items() if own}
    bonuses = ((names.get(trait_key(n), n), on) for n, on in pack.rules.class_bonuses.items())
    rules = with_bonuses(pack.rules, bonuses).with_task_keys(keys)
    if pack.version == 1:
        # It cannot mention them.
        rules = rules.but(encounters=state.rules.encounters, searches=state.rules.searches)
    changes = differences(state.rules, rules, state)
    take = partial(library.revise, subject=state.rulebook, rule=rules, why=why)
    return [Step("rules", "Changes", "The campaign rules", changes, take)] if changes else []


def _table_steps(state: CampaignState, pack: Pack) -> list[Step]:
    found = []
    for each in arrivals(state, pack.tables or ()):
        verb, version = ("Changes", each.own.version) if each.own else ("Adds", None)
        title = f"The table {each.rule.name}"
        found.append(Step(f"table:{each.rule.key}", verb, title, each.details, each.take, version))
    return found


def _matched_classes(state: CampaignState, pack: Pack) -> dict[str, CharacterClass | None]:
    """Each class that the pack names, with the campaign's of that name or, once, of that name."""
    names = distinct((*pack.classes, *(pack.rules.class_bonuses if pack.rules else ())))
    known = {trait_key(own.name): own for own in state.classes}
    named = set(map(trait_key, names))
    unnamed = [own for own in state.classes if trait_key(own.name) not in named]
    renamed = by_former_name(library.revisions(state.rulebook), unnamed)
    matched: dict[str, CharacterClass | None] = {}
    for name in names:
        own = known.get(trait_key(name)) or renamed.get(trait_key(name))
        matched[name] = None if own in matched.values() else own
    return matched


def _class_steps(pack: Pack, classes: Mapping[str, CharacterClass | None], why: Why) -> list[Step]:
    found = []
    for name in distinct(pack.classes):
        own, features = classes[name], distinct(pack.classes[name])
        if own and not first_match([own.name], [name]):
            features = distinct((*features, name))
        before = ClassRule(name=own.name if own else name, features=own.features if own else ())
        if own is None or set(before.features) != set(features):
            after = before.but(features=features)
            take = partial(_take_class, own=own or CharacterClass(), rule=after, why=why)
            verb, title = "Changes" if own else "Adds", f"The {before.name} class"
            found.append(Step(f"class:{name}", verb, title, differences(before, after), take))
    return found


def _take_class(log: RulesLog, own: CharacterClass, rule: ClassRule, why: Why) -> None:
    """A pack's bonuses come with its campaign rules, which are a step of their own."""
    bonuses = favoured_on(log.state.rules, rule.name)
    save_class(log, own, rule.but(favoured_on=bonuses), why)


def _matched_tasks(state: CampaignState, pack: Pack) -> dict[str, Task]:
    """By key, then by name. Of namesakes, those in use are matched first."""
    matched = {
        own.key: own
        for own in state.all_tasks
        if own.key in pack.tasks
        and not is_shared_by_chance(own.key, own.rule.name, pack.tasks[own.key].name)
    }
    namesakes: dict[str, list[Task]] = {}
    for own in sorted(state.all_tasks, key=lambda task: (task.retired, task.pk)):
        if own.key not in matched:
            namesakes.setdefault(folded(own.rule.name), []).append(own)
    for key in sorted(pack.tasks, key=lambda key: key in pack.retired):
        if key not in matched and (left := namesakes.get(folded(pack.tasks[key].name))):
            matched[key] = left.pop(0)
    return matched


def _own_keys(state: CampaignState, pack: Pack, matched: Mapping[str, Task]) -> dict[str, str]:
    """The key that each of the pack's tasks has, or will have, in this campaign."""
    keys = {key: own.key for key, own in matched.items()}
    taken = {own.key for own in state.all_tasks}
    for key in sorted(pack.tasks, key=lambda key: key in taken):
        if key not in keys:
            keys[key] = free_key(pack.tasks[key].name, taken, key)
            taken.add(keys[key])
    return keys


def _task_steps(
    state: CampaignState, pack: Pack, matched: Mapping[str, Task], keys: Mapping[str, str], why: Why
) -> list[Step]:
    found = []
    for key in pack.tasks:
        own, retired, original = matched.get(key), key in pack.retired, pack.original(key)
        rule = pack.tasks[key].with_task_keys(keys)
        original = original and original.with_task_keys(keys)
        if own:
            details = differences(own.rule, rule, state, in_full=True)
        else:
            sentence = rule.procedure.sentence(pack.rules or state.rules)
            details = [" ".join((sentence, *rule.fine_print.sentences()))]
            details += rule.beyond_the_sentences
            if departures := differences(original, rule):
                details.append(f"Changed from the source. {'; '.join(departures)}")
        if retired != bool(own and own.retired):
            details.append("Retired" if retired else "Restored")
        if details:
            take = partial(
                _take_task,
                own=own,
                key=keys[key],
                rule=rule,
                original=original,
                retired=retired,
                why=why,
            )
            verb, version = ("Changes", own.version) if own else ("Adds", None)
            found.append(Step(f"task:{key}", verb, rule.name, details, take, version))
    return found


def _take_task(
    log: RulesLog,
    own: Task | None,
    key: str,
    rule: TaskRule,
    original: TaskRule | None,
    retired: bool,
    why: Why,
) -> None:
    if own:
        own.original = own.original or (original and original.stored())
        library.revise(log, own, rule, why)
    else:
        own = library.add_under_key(log, rule, why, key, original)
    if own.retired != retired:
        library.set_retired(log, own, why, retired=retired)
