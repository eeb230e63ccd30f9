"""Plain dice."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from campaigns.access import Viewer
from campaigns.audience import Audience
from campaigns.lib.errors import Refused
from campaigns.lib.wording import listed
from rules.engine.dice import Dice, parse_dice
from tablescreen.table.actions import Preview, PreviewedAction
from tablescreen.table.commands import shorthand
from tablescreen.table.commands.base import Typed, command
from tablescreen.table.die import server_die
from tablescreen.table.entries.kinds.dice import DiceRecord
from tablescreen.table.log import TableLog
from tablescreen.table.rolls.rolling import require_may_roll
from tablescreen.table.state import TableState

STARTS_WITH_DICE = re.compile(r"\d*d[\d%]", re.ASCII | re.IGNORECASE)


@dataclass
class RollDice(PreviewedAction):
    dice: Dice
    faces: Sequence[int] = ()
    audience: Audience = Audience.EVERYTHING
    purpose: str = ""
    goes_through_state = True

    def __post_init__(self) -> None:
        if not self.dice.pools:
            raise Refused(f"{self.dice} is a number, not dice. Write them like 2d6+1.")
        self.real = self.dice.typed_faces(self.faces) if self.faces else None

    def authorise(self, viewer: Viewer, state: TableState) -> None:
        require_may_roll(viewer)

    def preview(self, state: TableState) -> Preview:
        about = f" for {self.purpose}" if self.purpose else ""
        real = f", real dice {listed(map(str, self.faces))}" if self.faces else ""
        return Preview(f"rolls {self.dice}{about}{real}.", self.audience)

    def run(self, log: TableLog) -> None:
        record = DiceRecord(
            who=log.viewer.member.name,
            dice=str(self.dice),
            throw=self.real or self.dice.throw(server_die),
            purpose=self.purpose,
        )
        audience = self.audience if log.viewer.is_referee else Audience.EVERYTHING
        log.write(record, audience, in_play=True, undoable=True)


@command(
    {"2d6+1 · 2d6+1 3,4": "Plain dice, or real ones", "2d6 for reaction @n": "Named, and hidden"}
)
def dice(typed: Typed) -> RollDice | None:
    words = typed.words[1:] if typed.lowered[0] == "roll" else list(typed.words)
    if not (words and STARTS_WITH_DICE.match(words[0])):
        return None
    chosen = words[-1].startswith("@")
    audience = shorthand.audience(words.pop()) if chosen else Audience.EVERYTHING
    throw = list(takewhile(lambda word: word.lower() != "for", words))
    purpose = " ".join(words[len(throw) + 1 :])
    if throw != words and (not purpose or any(map(shorthand.NOT_A_REASON.match, purpose.split()))):
        raise Refused("After “for”, give only words. Numbers come before it, and an audience last.")
    return RollDice(*_read_dice(throw), audience, purpose)


def _read_dice(words: list[str]) -> tuple[Dice, list[int]]:
    """2d6+1, or with real dice 2d6+1 3,4"""
    has_faces = len(words) > 1 and shorthand.FACES.fullmatch(words[-1])
    faces = shorthand.faces(words[-1]) if has_faces and words[-2][-1] not in "+-xX*×" else []
    if len(words) > 1 and words[-1].isalpha():
        raise Refused(f"“{words[-1]}” is not dice. To name a roll, write 2d6 for reaction.")
    return parse_dice(" ".join(words[:-1] if faces else words)), faces
