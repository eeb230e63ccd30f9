"""The Fix form. It applies only what was changed in it, so a stale one undoes no other fix."""

from collections.abc import Iterable
from typing import Any, cast
from uuid import UUID

from django import forms

from campaigns import limits
from campaigns.audience import Audience
from campaigns.errors import Refused
from campaigns.fields import LongText
from campaigns.models import Entry
from campaigns.records import Note, Record
from campaigns.submissions import SavesChangesOnly
from rules.engine.dice import Throw, parse_dice
from rules.engine.prospect import Outcome
from rules.engine.roll import Result
from rules.engine.task import FinePrint
from tablescreen.table import shorthand
from tablescreen.table.records import DiceRecord, RollRecord, read
from tablescreen.table.refitting import Changes, refit
from tablescreen.table.scene import Scene

COMPLICATION = "complication"
MOST_OPTIONS = 2000
"""Past this, a list of the whole party beside every result would take minutes to draw."""


class PrefilledForm(SavesChangesOnly, forms.Form):
    def offer(self, name: str, field: forms.Field, initial: object) -> None:
        field.initial, field.show_hidden_initial = "" if initial is None else str(initial), True
        self.fields[name] = field

    def text(self, name: str, label: str, initial: object, **attrs: str) -> None:
        widget = forms.TextInput({"autocomplete": "off", **attrs})
        length = limits.COMMAND_LENGTH
        field = forms.CharField(label=label, required=False, max_length=length, widget=widget)
        self.offer(name, field, initial)

    def select(
        self, name: str, label: str, initial: object, options: Iterable[tuple[object, str]]
    ) -> None:
        choices = {str(value or ""): words for value, words in options}
        self.offer(name, forms.ChoiceField(label=label, required=False, choices=choices), initial)


class ResultForm(PrefilledForm):
    def __init__(
        self,
        scene: Scene,
        result: Result,
        fine_print: FinePrint | None,
        party: list[tuple[UUID, str]],
        **kwargs: Any,
    ) -> None:
        """A watcher has no fine print, target or verdict."""
        super().__init__(**kwargs)
        self.scene, self.result = scene, result
        actor, patient = result.actor, result.patient
        if actor.character:
            self.select("who", "Who", actor.character, [(actor.character, actor.name), *party])
        self.text("face", "Face", _total(result.throw), inputmode="numeric")
        self.text("modifiers", "Modifiers", " ".join(map(str, result.prospect.modifiers)))
        if fine_print is None:
            return
        self.text("target", "Target", result.prospect.target, inputmode="numeric")
        verdicts = [("", "As rolled"), *((o, f"Overrule: {o.label}") for o in Outcome)]
        if result.is_fumble:
            verdicts.append((COMPLICATION, "Complication"))
        verdict = result.overruled or (COMPLICATION if result.complication else "")
        self.select("verdict", "Verdict", verdict, verdicts)
        if fine_print.healing and actor.character:
            now = (patient.character, patient.name) if patient else (None, "Nobody")
            self.select("patient", "On", now[0], [now, *party])
            self.text("healing", "Heals", _total(result.healing), inputmode="numeric")
        if fine_print.time_is_rolled:
            self.text("minutes", "Minutes", _total(result.minutes), inputmode="numeric")

    def understood(self) -> Changes:
        changes: dict[str, Any] = {}
        for name, text in self.changes.items():
            words = shorthand.words_of(text)
            if name in ("who", "patient"):
                changes[name] = self.scene.character(UUID(text) if text else None)
            elif name == "modifiers":
                changes[name] = shorthand.modifiers(words)
            elif name == "verdict":
                changes["complication"] = text == COMPLICATION
                changes["overruled"] = Outcome(text) if text in list(Outcome) else None
            else:
                read_number = shorthand.bounded if name == "target" else shorthand.number
                changes[name] = read_number(" ".join(words), str(self[name].label))
        return cast(Changes, changes)


def _total(throw: Throw | None) -> int | None:
    return throw.total if throw else None


class FixForm(PrefilledForm):
    def __init__(self, scene: Scene, entry: Entry, data: Any = None) -> None:
        ids = f"fix-{entry.uuid}-%s"
        super().__init__(data, auto_id=ids)
        self.scene, self.entry = scene, entry
        self.record = record = read(entry.body)
        self.results: list[ResultForm] = []
        self.watchers: list[ResultForm] = []
        if isinstance(record, RollRecord):
            roll = record.roll
            tasks = [(task.uuid, task.definition["name"]) for task in scene.tasks]
            self.select("task", "Task", record.task, [(record.task, roll.method.name), *tasks])
            party = [(character.uuid, character.name) for character in scene.characters]
            is_a_crowd = len(party) * len(roll.results) > MOST_OPTIONS
            shared = {"data": data, "auto_id": ids, "party": [] if is_a_crowd else party}
            for index, result in enumerate(roll.results):
                options = {**shared, "prefix": f"r{index}"}
                self.results.append(ResultForm(scene, result, roll.method.fine_print, **options))
            for index, watcher in enumerate(roll.watchers):
                options = {**shared, "prefix": f"w{index}"}
                self.watchers.append(ResultForm(scene, watcher, None, **options))
        elif isinstance(record, DiceRecord):
            self.text("faces", "Faces", ",".join(map(str, record.throw.faces)))
            self.fields["faces"].validators.clear()
        elif isinstance(record, Note):
            self.offer("text", LongText(label="Note", required=True), record.text)
        has_attempt = isinstance(record, RollRecord | DiceRecord)
        audiences = [(a, a.label) for a in Audience if has_attempt or a is not Audience.ATTEMPT]
        self.select("audience", "Players see", entry.audience, audiences)

    def fixed(self) -> tuple[Record, Audience]:
        changes, record = self.changes, self.record
        audience = Audience(self.entry.audience)
        if isinstance(record, RollRecord):
            if changes.get("task") == "":
                raise Refused("Choose a task from the library.")
            task = self.scene.task(UUID(changes["task"])) if "task" in changes else None
            if task:
                # Naming a secret task must not publish its verdict.
                audience = min(audience, task.rule.audience, key=lambda each: each.openness)
            results = [form.understood() for form in self.results]
            record = refit(
                self.scene, record, task, results, [w.understood() for w in self.watchers]
            )
        elif isinstance(record, DiceRecord) and "faces" in changes:
            faces = shorthand.faces(changes["faces"])
            record = record.but(throw=parse_dice(record.dice).typed_faces(faces), corrected=True)
        elif isinstance(record, Note) and "text" in changes:
            record = record.but(text=changes["text"], corrected=True)
        return record, Audience(changes.get("audience") or audience)
