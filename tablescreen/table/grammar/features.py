"""What a command means by a feature's name."""

from collections.abc import Sequence

from campaigns.lib.errors import Refused
from campaigns.lib.wording import listed, name_words
from tablescreen.table.dungeon.features import Feature, Step
from tablescreen.table.dungeon.progress import progress_of
from tablescreen.table.dungeon.roles import Role, deeds, role_of
from tablescreen.table.grammar import names
from tablescreen.table.state import TableState


def within_reach(state: TableState, word: str) -> tuple[list[Feature], list[Feature] | None]:
    """Those that a name starting so may mean: at hand and, if the party is in a room, in others."""
    alike, room = state.outline.features_like(word), state.room
    if room is None:
        return alike, None
    return [f for f in alike if f in room.features], [f for f in alike if f not in room.features]


def feature_named(state: TableState, typed: str) -> Feature:
    words = typed.split()
    try:
        found = names.task(words, (), *within_reach(state, words[0]))
    except names.Unknown:
        found = None
    if not isinstance(found, Feature):
        raise Refused(f"No feature matches “{typed}”.")
    return found


def step_meant(state: TableState, feature: Feature) -> Step:
    """By its name alone: the finding of it, and then the one thing that is left to do."""
    if not feature.steps[1:]:
        return feature.steps[0]
    progress = progress_of(state, feature)
    if progress.is_hidden:
        return next(step for step in feature.steps if role_of(state, step) is Role.FIND)
    steps = progress.deeds_left or deeds(state, feature) or feature.steps
    if steps[1:]:
        options = listed((step.words for step in steps), "or")
        raise Refused(f"At {feature.name} that could be {options}. {example(feature, steps[0])}")
    return steps[0]


def example(feature: Feature, step: Step) -> str:
    return f"Give both, as in “{feature.name.lower()} {step.words.split()[0].lower()}”."


def feature_and_step(state: TableState, words: Sequence[str]) -> tuple[Feature, Step] | None:
    """needle disarm, or disarm needle"""
    parts = [(words[:n], words[n:]) for n in range(1, len(words))]
    typed = f" {name_words(' '.join(words))} "
    for reach in range(2):
        found = {
            step.uuid: (feature, step)
            for first, second in parts
            for name, does, is_after in ((first, second, True), (second, first, False))
            for feature in within_reach(state, name[0])[reach] or ()
            if names.fits(" ".join(name), feature.name)
            for step in feature.steps
            # What follows “save” is its threat.
            if is_after or role_of(state, step) is not Role.SAVE
            if _is_called(state, feature, step, " ".join(does))
        }
        whole = {
            uuid: (f, s) for uuid, (f, s) in found.items() if f" {name_words(f.name)} " in typed
        }
        found = whole or found
        if len(found) > 1:
            options = list(dict.fromkeys(f"{f.name}: {s.words}" for f, s in found.values()))
            raise Refused(
                f"“{' '.join(words)}” could be {listed(options[:4], 'or')}."
                if options[1:]
                else f"There is more than one {options[0]}. Go to its room first."
            )
        if found:
            return next(iter(found.values()))
    return None


def _is_called(state: TableState, feature: Feature, step: Step, typed: str) -> bool:
    return names.fits(typed, step.words) or names.fits(typed, state.rule_of(feature, step).title)
