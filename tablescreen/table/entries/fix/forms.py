"""The Fix form. It applies only what was changed in it, so a stale one undoes no other fix."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.audience import Audience
from campaigns.lib import limits
from campaigns.lib.errors import Refused
from campaigns.lib.fields import LongText
from campaigns.lib.submissions import SavesChangesOnly
from campaigns.log.records import Note, Record
from campaigns.models import Campaign, Correction, Entry
from characters.sheet import Ability
from rules.engine.dice import Roller, parse_dice
from rules.engine.procedures.obstacle import Obstacle
from rules.engine.prospect import Outcome, Ruling
from rules.engine.roll import Result
from rules.engine.task import Method
from tablescreen.table.commands import shorthand
from tablescreen.table.die import server_die
from tablescreen.table.entries.fix.facts import COMPLICATION, THROWS, facts_of, shares, thrown
from tablescreen.table.entries.fix.fixable import Fixable
from tablescreen.table.entries.records import DiceRecord, RollRecord, read, title
from tablescreen.table.entries.repairs import Repair

OF_ANY_TASK = ("task", "audience", "who", "face", "modifiers", "verdict")
MOST_OPTIONS = 2000
"""Past this, a list of the whole party beside every result would take minutes to draw."""


class FixForm(SavesChangesOnly, forms.Form):
    def __init__(self, campaign: Campaign, entry: Entry, data: Any = None) -> None:
        super().__init__(data, auto_id=f"fix-{entry.uuid}-%s")
        self.entry, self.record = entry, read(entry.body)
        self.shown = self.record
        self.initial = {"audience": entry.audience}
        if isinstance(self.record, RollRecord):
            self.roll = Fixable(campaign, entry)
            self.shown = self._under_the_chosen_task(self.record)
            self._offer_roll(self.shown)
        elif isinstance(self.record, DiceRecord):
            self.fields["faces"] = forms.CharField(label="Faces", max_length=limits.DICE * 6)
            self.initial["faces"] = ",".join(map(str, self.record.throw.faces))
        elif isinstance(self.record, Note):
            self.fields["text"] = LongText(label="Note", required=True)
            self.initial["text"] = self.record.text
        has_attempt = isinstance(self.record, RollRecord | DiceRecord)
        audiences = {a: a.label for a in Audience if has_attempt or a is not Audience.ATTEMPT}
        self._select("audience", "Players see", audiences)
        self.remember_what_is_shown()

    @property
    def own_fields(self) -> list[forms.BoundField]:
        return [field for field in self if "-" not in field.name]

    @property
    def share_fields(self) -> list[tuple[Result, list[forms.BoundField]]]:
        found = shares(self.shown.roll) if isinstance(self.shown, RollRecord) else {}
        fields: dict[str, list[forms.BoundField]] = {share: [] for share in found}
        for field in self:
            fields.get(field.name.partition("-")[0], []).append(field)
        return [(result, fields[share]) for share, result in found.items()]

    def follow_the_task(self) -> None:
        """Puts the fields that belong to a task as the chosen one has them. Other typing stays."""
        data = QueryDict(mutable=True)
        for field in self:
            for name in (field.html_name, field.html_initial_name):
                if name in self.data and field.name.rpartition("-")[2] in OF_ANY_TASK:
                    data[name] = self.data[name]
                else:
                    data.setlist(
                        name, field.initial if field.name == "helpers" else [field.initial]
                    )
        self.data = data

    def _under_the_chosen_task(self, record: RollRecord) -> RollRecord:
        """For its fields alone: the dice that it lacks are not the server's."""
        choice = self.data.get("task", self.roll.choice)
        if choice != self.roll.choice and choice in self.roll.challenges:
            with suppress(Refused):
                return self.roll.fixed({"task": choice}, lambda sides: 1)[0]
        return record

    def repairs(self, roller: Roller = server_die) -> list[Repair]:
        changes = self.changes
        record: Record = self.record
        audience = Audience(changes.get("audience") or self.entry.audience)
        if isinstance(record, RollRecord) and changes:
            facts = {name: self._fact(name, value) for name, value in changes.items()}
            record, audience = self.roll.fixed(facts, roller)
        elif isinstance(record, DiceRecord) and "faces" in changes:
            throw = parse_dice(record.dice).typed_faces(shorthand.faces(changes["faces"]))
            record = self._as_made(record.but(throw=throw, corrected=True))
        elif isinstance(record, Note) and "text" in changes:
            record = self._as_made(record.but(text=changes["text"], corrected=True))
        if (record, audience) == (self.record, self.entry.audience):
            return []
        return [Repair(self.entry, Correction.FIXED, record, {"audience": audience})]

    def _as_made(self, fixed: DiceRecord | Note) -> Record:
        """Dice or a note that are fixed back are no longer corrected."""

        def content(record: Any) -> object:
            return record.throw.faces if isinstance(record, DiceRecord) else record.text

        version = self.entry.versions.order_by("change").first()
        made = read(version.body) if version else self.record
        return made if content(made) == content(fixed) else fixed

    def _fact(self, name: str, value: Any) -> str:
        """As `facts_of` would write it."""
        if name == "helpers":
            return " ".join(sorted(value))
        words, label = shorthand.words_of(value), str(self[name].label)
        if name.endswith("modifiers"):
            return " ".join(map(str, shorthand.modifiers(words)))
        if name.endswith("target") and words:
            return str(shorthand.bounded(" ".join(words), label))
        return str(shorthand.number(" ".join(words), label) if name.endswith(THROWS) else value)

    def _offer_roll(self, record: RollRecord) -> None:
        roll, method = record.roll, record.roll.method
        self.initial.update(facts_of(record), task=self.roll.choice)
        self.initial["helpers"] = self.initial["helpers"].split()
        titles = {
            key: title(each.method.name, each.place.name if each.place else "", each.task)
            for key, each in self.roll.challenges.items()
        }
        self._select("task", "Task", {self.roll.first_choice: "", **titles}, required=True)
        if method.ability:
            self._select("ability", "Ability", {ability: ability for ability in Ability})
        if method.fine_print.once_per_place:
            self._text("where", "Where", length=limits.NAME_LENGTH)
        party = {str(character.uuid): character.name for character in self.roll.day.characters}
        if method.fine_print.helpers:
            acting = {str(result.actor.character) for result in roll.results}
            others = {uuid: name for uuid, name in party.items() if uuid not in acting}
            self.fields["helpers"] = forms.MultipleChoiceField(
                choices=others | {str(helper.character): helper.name for helper in roll.helpers},
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        is_a_crowd = len(party) * len(roll.results) > MOST_OPTIONS
        for share, result in shares(roll).items():
            self._offer_share(share, result, method, {} if is_a_crowd else party)

    def _offer_share(
        self, share: str, result: Result, method: Method, party: Mapping[str, str]
    ) -> None:
        actor, patient = result.actor, result.patient
        if actor.character:
            self._select(f"{share}-who", "Who", {str(actor.character): actor.name, **party})
        self._die(
            f"{share}-face", "Face", None if result.prospect.settled else result.prospect.dice
        )
        self._text(f"{share}-modifiers", "Modifiers")
        if share.startswith("w"):
            return
        usual = "As usual" if result.prospect.one_off else str(result.prospect.target)
        if result.prospect.ruling is not Ruling.NATURAL_20:
            self._text(f"{share}-target", "Target", inputmode="numeric", placeholder=usual)
        if isinstance(method.procedure, Obstacle) and actor.character:
            self._select(f"{share}-ruling", "Ruling", {ruling: ruling.label for ruling in Ruling})
        verdicts = {"": "As rolled", **{o.value: f"Overrule: {o.label}" for o in Outcome}}
        complication = {COMPLICATION: "Complication"} if result.is_fumble else {}
        self._select(f"{share}-verdict", "Verdict", verdicts | complication)
        if method.fine_print.healing:
            now = {str(patient.character): patient.name} if patient else {}
            self._select(f"{share}-patient", "On", {"": "Nobody", **now, **party})
            self._die(f"{share}-healing", "Heals", method.fine_print.healing_dice)
        if method.fine_print.time_is_rolled:
            self._die(f"{share}-minutes", "Minutes", method.fine_print.minutes)

    def _die(self, name: str, label: str, dice: str | None) -> None:
        known = thrown(self.roll.versions, name, dice)
        self.initial[name] = str(known[0].total) if known else ""
        self._text(name, label, inputmode="numeric", placeholder=dice or "")

    def _text(
        self, name: str, label: str, length: int = limits.COMMAND_LENGTH, **attrs: str
    ) -> None:
        widget = forms.TextInput({"autocomplete": "off", **attrs})
        self.fields[name] = forms.CharField(
            label=label, required=False, max_length=length, widget=widget
        )

    def _select(
        self, name: str, label: str, choices: Mapping[Any, str], *, required: bool = False
    ) -> None:
        self.fields[name] = forms.ChoiceField(label=label, required=required, choices=choices)
