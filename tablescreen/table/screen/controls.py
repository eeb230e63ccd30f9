"""The table screen's controls as an Order. A blank control means "as the task says"."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from campaigns.audience import Audience
from campaigns.lib import limits
from campaigns.lib.errors import Refused
from campaigns.lib.fields import CommaList
from campaigns.lib.submissions import cleaned
from characters.models import Character
from characters.sheet import Ability
from rules.engine.prospect import Ruling
from tablescreen.table.grammar import names, shorthand
from tablescreen.table.rolls import planning
from tablescreen.table.rolls.orders import Entrant, Order, place_named, with_ability
from tablescreen.table.screen.choice import ANY_CHECK, ANY_OBSTACLE, Choice
from tablescreen.table.state import TableState

LEFT_OUT = "left-out"


class Work(NamedTuple):
    """One line of healing and time, as it is typed."""

    patient: str = ""
    healing: str = ""
    minutes: str = ""


def _text(label: str, length: int = limits.NAME_LENGTH) -> forms.CharField:
    return forms.CharField(label=label, max_length=length, required=False)


def _choice(values: Sequence[str]) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(value, value) for value in values], required=False)


def _number(typed: str, what: str, *, bounded: bool = True) -> int | None:
    text = " ".join(shorthand.words_of(typed))
    read = shorthand.bounded if bounded else shorthand.number
    return read(text.removesuffix("+"), what) if text else None


class ControlFields(forms.Form):
    name = _text("Name")
    ability = _choice(list(Ability))
    audience = _choice(list(Audience))
    modifiers = _text("Modifier", limits.COMMAND_LENGTH)
    reaction = _text("Reaction")
    provokes = forms.BooleanField(required=False)
    where = _text("Where")
    watcher_name = _text("Watcher")
    npc_name = _text("NPC")


class ProcedureControls:
    """The chips and boxes that the chosen procedure has put on the panel."""

    def __init__(self, data: QueryDict) -> None:
        self.data = data

    def number(self, name: str, what: str) -> int | None:
        """A number typed beside a row of chips counts before the chip that is chosen."""
        return _number(self.data.get(f"{name}_other", "").strip() or self.data.get(name, ""), what)

    def words(self, name: str, what: str) -> str:
        return str(self._cleaned(name, _text(what)))

    def traits(self, name: str, what: str) -> list[str]:
        field = CommaList(label=what, max_length=limits.NAME_LENGTH, required=False)
        return list(self._cleaned(name, field))

    def _cleaned(self, name: str, field: forms.Field) -> Any:
        form = forms.Form(self.data)
        form.fields[name] = field
        return cleaned(form)[name]


class Controls:
    def __init__(self, state: TableState, data: QueryDict) -> None:
        self.state, self.data = state, data
        self.choice = data.get("task", "")

    @cached_property
    def picked(self) -> list[Character]:
        return self.ticked("pick")

    def is_picked(self, character: Character) -> bool:
        return character in self._picked

    @cached_property
    def _picked(self) -> set[Character]:
        return set(self.picked)

    @cached_property
    def choices(self) -> Choice:
        return Choice(self.state, self.data)

    def chosen(self) -> Order | None:
        return self.choices.order

    def as_secret(self, order: Order) -> Order:
        """A command for the chosen task shows players no more than the screen says it will."""
        chosen, audience = self.chosen(), self.data.get("audience", "")
        if order.audience or not chosen or self.choice == ANY_OBSTACLE:
            return order
        if chosen.task != order.task or (not order.task and chosen.place != order.place):
            return order
        promised = Audience(audience) if audience in list(Audience) else chosen.players_see
        is_more_secret = promised.openness < order.players_see.openness
        return order.but(audience=promised) if is_more_secret else order

    def setting(self) -> Order:
        """Everything but who rolls, and their dice."""
        order = self.chosen()
        if order is None:
            raise Refused("That task is gone. Choose another." if self.choice else "Choose a task.")
        self.choices.require_one_place()
        controls = cleaned(ControlFields(self.data))
        if self.choice in (ANY_CHECK, ANY_OBSTACLE):
            # Only then: the improvised panel is still on the screen when the next task is chosen.
            made = with_ability(order.rule, Ability(controls["ability"] or Ability.STR))
            order = order.but(rule=made.but(name=controls["name"] or made.name))
        typed = ProcedureControls(self.data)
        target = typed.number("target", "The target")
        rule = order.rule.but(procedure=order.rule.procedure.adjusted(typed))
        if self.choice == ANY_OBSTACLE and not controls["name"]:
            # It is known only by its numbers, so they are its own, as in a command.
            rule, target = rule.but(procedure=rule.procedure.aimed_at(target)), None
        fine_print = rule.fine_print
        return order.but(
            rule=rule,
            target=target,
            place=order.place or place_named(self.state, controls["where"]),
            modifiers=shorthand.modifiers(shorthand.words_of(controls["modifiers"])),
            audience=Audience(controls["audience"]) if controls["audience"] else None,
            helpers=tuple(c.uuid for c in self.ticked("helper")) if fine_print.helpers else (),
            watchers=self._watchers(controls["watcher_name"]) if fine_print.noticed_with else (),
            reaction=controls["reaction"],
            provokes=bool(fine_print.reactions and controls["provokes"]),
        )

    def order(self) -> Order:
        """For what was pressed: a seat's button, the group's, the NPC's, or Enter in a die."""
        order, npcs = self.setting(), []
        match who := self.data.get("who", ""):
            case "npc":
                characters = self.picked
                npc = self._npc("npc", self.data.get("npc_name", ""))
                if order.rule.procedure.npcs_have_targets:
                    npc = npc.but(bonus=0, target=self._npc_target(order))
                npcs = [self._at_work(npc, self.work(None), with_dice=True)]
            case "group":
                characters = list(planning.require_somebody(order, self.group(order)))
            case "typed":
                typed = {c for c in self.candidates(order) if self._face(c) is not None}
                characters = [c for c in self.state.characters if c in typed or self.is_picked(c)]
            case _:
                characters = [names.character(who, self.state.characters)]
        if len(characters) > 1 and self.work(None).healing:
            raise Refused("One healing die cannot serve several. Tick them, and each has a box.")
        entrants = [self.entrant(character, with_dice=True) for character in characters]
        watchers = [
            w.but(face=self._face(self.state.character(w.character))) if w.character else w
            for w in order.watchers
        ]
        return order.but(entrants=(*entrants, *npcs), watchers=tuple(watchers))

    def group(self, order: Order) -> list[Character]:
        """Those who are ticked or, if nobody is, all who are Here and not left out."""
        return self.picked or self.candidates(order)

    def candidates(self, order: Order) -> list[Character]:
        return [c for c in planning.everyone_here(self.state, order) if not self.is_left_out(c)]

    def ticked(self, name: str) -> list[Character]:
        seats = set(self.data.getlist(name))
        return [character for character in self.state.characters if str(character.seat) in seats]

    def is_left_out(self, character: Character) -> bool:
        return self.data.get(f"ruling-{character.seat}") == LEFT_OUT

    def ruling(self, character: Character) -> Ruling:
        """In the order that the rules decide: equipment, the character's own, then the bonus."""
        if self.data.get("unequipped"):
            return Ruling.UNEQUIPPED
        if (chosen := self.data.get(f"ruling-{character.seat}", "")) in list(Ruling):
            return Ruling(chosen)
        return Ruling.BACKGROUND if self.data.get(f"background-{character.seat}") else Ruling.NORMAL

    def work(self, character: Character | None) -> Work:
        """The panel has a line for each who is ticked, or else one for whoever rolls.

        Ticking the first healer, or unticking the last, hands what was chosen to the new line.
        """
        lines = self._lines_of_work
        if not self.picked:
            return next(iter(lines.values()), Work())
        if character is None or not self.is_picked(character):
            return Work()
        handed_on = lines.get("", Work()) if character == self.picked[0] else Work()
        return lines.get(f"-{character.seat}", handed_on)

    @cached_property
    def _lines_of_work(self) -> dict[str, Work]:
        """Those with anything in them, by the suffix of their fields' names."""
        suffixes = ["", *(f"-{character.seat}" for character in self.state.characters)]
        lines = {s: Work(*(self.data.get(name + s, "") for name in Work._fields)) for s in suffixes}
        return {suffix: line for suffix, line in lines.items() if any(line)}

    def entrant(self, character: Character, *, with_dice: bool = False) -> Entrant:
        face = self._face(character) if with_dice else None
        entrant = Entrant(character=character.uuid, ruling=self.ruling(character), face=face)
        return self._at_work(entrant, self.work(character), with_dice=with_dice)

    def _at_work(self, entrant: Entrant, work: Work, *, with_dice: bool) -> Entrant:
        if work.patient:
            entrant = entrant.but(patient=names.character(work.patient, self.state.characters).uuid)
        if not with_dice:
            return entrant
        return entrant.but(
            healing=_number(work.healing, "The healing", bounded=False),
            minutes=_number(work.minutes, "The minutes", bounded=False),
        )

    def _face(self, character: Character) -> int | None:
        typed = self.data.get(f"face-{character.seat}", "")
        return _number(typed, f"{character.name}'s die", bounded=False)

    def _npc(self, prefix: str, name: str) -> Entrant:
        return Entrant(
            name=name.strip(),
            bonus=_number(self.data.get(f"{prefix}_bonus", ""), "An NPC's bonus") or 0,
            face=_number(self.data.get(f"{prefix}_face", ""), "An NPC's die", bounded=False),
        )

    def _npc_target(self, order: Order) -> int | None:
        target = _number(self.data.get("npc_target", ""), "An NPC's number")
        if target is None and order.target is None:
            raise Refused("Give the number that the monster or NPC needs.")
        return target

    def _watchers(self, name: str) -> tuple[Entrant, ...]:
        characters = tuple(Entrant(character=c.uuid) for c in self.ticked("watcher"))
        npc = self._npc("watcher", name)
        if characters and npc == Entrant():
            return characters
        return (*characters, npc)
