"""Every kind of record that an entry may hold."""

from functools import cache
from pkgutil import resolve_name
from typing import Annotated, Any, Union

from pydantic import Field, TypeAdapter

from campaigns.log.records import Event, Record
from characters.records import SheetEdit
from rules.open_roll import OpenRoll

_CLASSES = [
    "roll:RollRecord",
    "attempt:Attempt",
    "dice:DiceRecord",
    "note:Note",
    "happening:Happening",
    "happening:FightOver",
    "roll_call:RollCall",
    "referee_roll:Answer",
    "reaction:Reaction",
    "morale:Morale",
    "loyalty:Loyalty",
    "surprise:SurpriseRoll",
    "initiative:Initiative",
    "table_roll:TableRoll",
    "table_roll:ShownResult",
    "wandering:WanderingCheck",
    "move:Move",
    "mark:Mark",
    "alert:Alert",
]
RECORDS: list[type[Record]] = [Event, SheetEdit, OpenRoll]
RECORDS += [resolve_name(f"{__package__}.kinds.{name}") for name in _CLASSES]
KINDS: dict[str, type[Record]] = {each.model_fields["kind"].default: each for each in RECORDS}


@cache
def _reader() -> TypeAdapter[Record]:
    any_record: Any = Union[*RECORDS]
    return TypeAdapter(Annotated[any_record, Field(discriminator="kind")])


def read(body: dict[str, Any]) -> Record:
    return _reader().validate_python(body)
