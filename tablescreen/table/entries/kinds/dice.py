from typing import Any, ClassVar, Literal

from django import forms

from campaigns.audience import Audience
from campaigns.lib import limits
from campaigns.log.fix_form import FixForm
from campaigns.log.records import (
    Record,
    if_open,
    public,
)
from rules.engine.dice import Roller, Throw, parse_dice
from tablescreen.table.commands import shorthand
from tablescreen.table.entries.kinds.attempt import Attempt


@public
class DiceRecord(Record):
    template: ClassVar[str] = "log/kinds/dice.html"

    kind: Literal["dice"] = "dice"
    who: str
    dice: str
    throw: Throw
    purpose: str = ""
    corrected: bool = False

    def told(self, audience: Audience) -> Record | None:
        if audience is Audience.ATTEMPT:
            return Attempt(text=f"{self.who} rolls some dice.")
        return if_open(self, audience)

    def summary(self) -> str:
        working = f" ({self.working})" if self.working != str(self.throw.total) else ""
        return f"{self.who} rolls {self.title}: {self.throw.total}{working}"

    @property
    def title(self) -> str:
        return f"{self.dice} for {self.purpose}" if self.purpose else self.dice

    @property
    def working(self) -> str:
        marks = {"real dice": self.throw.real, "corrected": self.corrected}
        return ", ".join((*map(str, self.throw.faces), *(mark for mark in marks if marks[mark])))

    def export_rows(self) -> list[dict[str, Any]]:
        row = {
            "who": self.who,
            "task": self.purpose,
            "dice": self.dice,
            "faces": list(self.throw.faces),
            "total": self.throw.total,
            "real_die": self.throw.real,
            "corrected": self.corrected,
        }
        return [row]

    def fix_form(self) -> "type[DiceFix]":
        return DiceFix


class DiceFix(FixForm[DiceRecord]):
    def offer_facts(self) -> None:
        self.fields["faces"] = forms.CharField(
            label="Faces",
            max_length=limits.DICE * 6,
            initial=",".join(map(str, self.record.throw.faces)),
        )

    def fixed(self, roller: Roller) -> tuple[DiceRecord, Audience]:
        if "faces" not in self.changes:
            return self.record, self.audience
        first = self.as_first_made
        throw = parse_dice(first.dice).typed_faces(shorthand.faces(self.changes["faces"]))
        is_as_made = throw.faces == first.throw.faces
        return first if is_as_made else first.but(throw=throw, corrected=True), self.audience
