"""A rule as labelled facts, and the difference between two rules in words."""

from typing import NamedTuple

from campaigns.lib.wording import counted, listed
from characters.sheet import Ability
from rules.class_rules import ClassChange, ClassRule
from rules.engine.campaign_rules import CampaignRules
from rules.engine.task import FinePrint, TaskRule
from rules.merging import Merge
from rules.state import CampaignState

Rule = TaskRule | CampaignRules
LONGEST_QUOTE = 120
_PROSE = {"Text", "House rulings", "After a success with helpers"}
_UNSAID = {*_PROSE, "Players see", "Phrase for one", "Phrase for several", "Source"}


def sentences(state: CampaignState, rule: TaskRule) -> list[str]:
    lines = [rule.procedure.sentence(state.rules), *rule.fine_print.sentences()]
    if following := state.task_by_key(rule.fine_print.leads_to):
        lines.append(f"A success leads to {following.rule.name}.")
    return lines


class Contrast(NamedTuple):
    label: str
    was: str
    now: str


def contrasts(before: Rule | ClassRule, after: Rule | ClassRule) -> list[Contrast]:
    old, new = facts(before), facts(after)
    found = []
    if isinstance(before, TaskRule) and isinstance(after, TaskRule):
        was_rolled, rolled = before.procedure, after.procedure
        if was_rolled.kind != rolled.kind:
            # The new procedure is told whole, not as each old field turning to none.
            told = {"Procedure", "Ability", *was_rolled.facts(), *rolled.facts()}
            old, new = ({k: v for k, v in side.items() if k not in told} for side in (old, new))
            found.append(Contrast("Procedure", was_rolled.brief, rolled.in_full))
    for label in {**old, **new}:
        was, now = old.get(label) or "none", new.get(label) or "none"
        if was != now:
            found.append(Contrast(label, was, now))
    return found


def differences(
    before: Rule | ClassRule | None, after: Rule | ClassRule, *, in_full: bool = False
) -> list[str]:
    """Difficulty: 18 → 16. Long prose is only said to be rewritten, unless asked for in full."""
    lines = []
    for label, was, now in contrasts(before, after) if before else ():
        if label not in _PROSE or max(len(was), len(now)) <= LONGEST_QUOTE:
            lines.append(f"{label}: {was} → {now}")
        else:
            lines.append(f"{label}, rewritten: {now}" if in_full else f"{label}: rewritten")
    return lines


def class_differences(change: ClassChange) -> list[str]:
    """A class that comes or goes is set against one with nothing but its name."""
    bare = ClassRule(name=change.name)
    return differences(change.before or bare, change.after or bare)


def collisions(merge: Merge[Rule] | Merge[ClassRule]) -> list[Contrast]:
    """Each thing that two changes disagree on: as it is today, and as the change would have it."""
    today, changed = merge.today_wins, merge.change_wins
    return [
        Contrast(label, today.procedure.in_full, now)
        if label == "Procedure" and isinstance(today, TaskRule)
        else Contrast(label, was, now)
        for label, was, now in contrasts(today, changed)
    ]


def beyond_the_sentences(rule: TaskRule) -> list[str]:
    """All that a new task holds and `sentences` does not say."""
    return [f"{label}: {fact}" for label, fact in facts(rule).items() if fact and label in _UNSAID]


def facts(rule: Rule | ClassRule) -> dict[str, str]:
    match rule:
        case CampaignRules():
            found = _campaign(rule)
        case TaskRule():
            found = _task(rule)
        case ClassRule():
            found = _class(rule)
    return {label: "" if value is None else str(value) for label, value in found.items()}


def _class(rule: ClassRule) -> dict[str, object]:
    return {
        "Name": rule.name,
        "Features": ", ".join(rule.features),
        "Favoured on every Check of": listed(rule.favoured_on),
    }


def _campaign(rules: CampaignRules) -> dict[str, object]:
    return {
        "Modifier table": rules.modifiers,
        "Bonus on a Check": f"{rules.check_bonus:+}",
        "Bonus at an Obstacle": f"{rules.obstacle_bonus:+}",
        **{
            f"Favoured on every {a} Check": listed(sorted(rules.classes_favoured_on(a)))
            for a in Ability
        },
        "A torch burns": counted(rules.torch_turns, "turn"),
        "A lantern burns": counted(rules.lantern_turns, "turn"),
        "Wandering monsters": (
            f"{rules.wandering_in_six}-in-6 every {counted(rules.wandering_turns, 'turn')}"
        ),
    }


def _task(rule: TaskRule) -> dict[str, object]:
    return {
        "Name": rule.name,
        "Procedure": rule.procedure.label,
        "Ability": rule.ability,
        **rule.procedure.facts(),
        "Players see": rule.audience.label,
        "Phrase for one": rule.phrase.one,
        "Phrase for several": rule.phrase.several,
        **_fine_print(rule.fine_print),
        "Text": rule.text,
        "Source": rule.source,
        "House rulings": rule.house_rulings,
    }


def _fine_print(fine_print: FinePrint) -> dict[str, object]:
    helpers, healing = fine_print.helpers, fine_print.healing
    return {
        "Noticed with": fine_print.noticed_with,
        "Most helpers": helpers and helpers.most,
        "Each helper adds": helpers and f"{helpers.bonus:+}",
        "After a success with helpers": helpers and helpers.consequence,
        "Rivals": "yes" if fine_print.rivals else None,
        "Reactions": ", ".join(fine_print.reactions),
        "Heals": healing and healing.amount,
        "Minutes after the fight": healing and healing.within_minutes,
        "Minutes it takes": fine_print.minutes,
        "Only for": ", ".join(fine_print.only_for),
        "One attempt a place": "yes" if fine_print.once_per_place else None,
        "Leads to": fine_print.leads_to and fine_print.leads_to.replace("-", " "),
    }
