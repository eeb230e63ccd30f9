"""What a whole key says, and what in it was not understood."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from campaigns.lib import limits
from campaigns.lib.errors import Refused
from campaigns.lib.wording import counted, folded_name, listed
from rules.random_tables.reading.markup import plain
from tablescreen.dungeons.reading.doubts import MOST_OF_A_KIND, doubts_of
from tablescreen.dungeons.reading.features import FeatureReader
from tablescreen.dungeons.reading.headings import depth, unlinked
from tablescreen.dungeons.reading.rooms import RoomRead, as_notes, read_room
from tablescreen.dungeons.reading.sections import Section, sections, tables_and_rest
from tablescreen.dungeons.reading.tables import TableRead, Unheaded, table_in, unheaded_in
from tablescreen.dungeons.reading.wandering import WANDERING_LINE, WanderingRead, read_wandering
from tablescreen.table.dungeon.outline import RoomOutline
from tablescreen.table.state import TableState

UNTITLED = "A dungeon"
_NO_TITLE = re.compile(r"#\w+/|#[a-z]|!\[|\{\{|[-*] |\d+[.)]|```|\||.*\t.*\t")
"""Tags, a picture, a template, a list's item, a fence or the header of some columns."""
_FRONT_MATTER = re.compile(r"---\n(?:(?:[\w-]+:|[ -] ).*+\n){1,50}?---(?:\n|$)")


@dataclass
class Key:
    name: str
    opening: Section
    rooms: list[RoomRead]
    tables: list[TableRead]
    unheaded: list[Unheaded]
    wandering: WanderingRead
    doubts: list[str]
    """Those that are of no one room."""

    @property
    def feature_count(self) -> int:
        return sum(len(room.features) for room in self.rooms)

    @property
    def tally(self) -> str:
        counts = {"room": len(self.rooms), "feature": self.feature_count, "table": len(self.tables)}
        return listed(counted(number, noun) for noun, number in counts.items())


def read_key(text: str, state: TableState, before: Iterable[RoomOutline] = ()) -> Key:
    if len(text) > limits.KEY_LENGTH or text.count("\n") > limits.KEY_LINES:
        raise Refused(
            f"A key can be at most {limits.KEY_LENGTH:,} characters and {limits.KEY_LINES:,} "
            "lines long. Make each level a dungeon."
        )
    tables, rest = tables_and_rest(text)
    _require_at_most(len(tables), limits.RANDOM_TABLES, "A campaign", "tables")
    opening, *keyed = sections(rest)
    _require_at_most(len(keyed), limits.ROOMS, "A dungeon", "rooms")
    if not keyed:
        raise Refused("No room was found. Start a line with its number, as in “1. Entrance”.")
    reader = FeatureReader(state, before)
    rooms = list(_rooms(keyed, reader))
    read = list(map(table_in, tables))
    unheaded = list(islice(unheaded_in([opening, *keyed], read), MOST_OF_A_KIND))
    return Key(
        name=_title(opening.text),
        opening=opening,
        rooms=rooms,
        tables=read,
        unheaded=unheaded,
        wandering=read_wandering(opening.text),
        doubts=list(doubts_of(opening, rooms, unheaded, reader)),
    )


def _rooms(keyed: list[Section], reader: FeatureReader) -> Iterator[RoomRead]:
    count = 0
    for section in keyed:
        yield (room := read_room(section, reader))
        own = len(room.features)
        _require_at_most(own, limits.FEATURES_OF_A_ROOM, f"Room {room.number}", "features")
        if (count := count + own) > limits.FEATURES:
            raise Refused(
                f"A dungeon can have at most {limits.FEATURES:,} features, and this has more."
            )


def _require_at_most(count: int, most: int, whose: str, what: str) -> None:
    if count > most:
        raise Refused(f"{whose} can have at most {most:,} {what}, and this has {count:,}.")


def opening_notes(opening: str, name: str) -> str:
    lines = WANDERING_LINE.sub("", _parted(opening)[1], count=1).split("\n")
    return as_notes([line for line in lines if _as_a_title(line) != name])


def _as_a_title(line: str) -> str:
    return unlinked(plain(line[:400])).strip("#=- ")


def _parted(opening: str) -> tuple[str, str]:
    """Obsidian's properties, and the rest."""
    match = _FRONT_MATTER.match(opening)
    return (match[0], opening[match.end() :]) if match else ("", opening)


def _title(opening: str) -> str:
    """The title among its properties, a heading, or a first line that is short enough to be one."""
    properties, rest = _parted(opening)
    lines = [n for n in rest.split("\n", 50)[:50] if n.strip() and not WANDERING_LINE.match(n)]
    named = re.findall(r"(?m)^title: *[\"']?(.{0,200}?)[\"']?$", properties)
    first = [line for line in lines[:1] if not _NO_TITLE.match(line)]
    chief = [line for line in lines if depth(line) == 1]
    for line in (*named, *chief, *first, *filter(depth, lines)):
        title = _as_a_title(line)
        if folded_name(title) and len(title) <= limits.NAME_LENGTH and title[-1] not in ".:":
            return title
    return UNTITLED
