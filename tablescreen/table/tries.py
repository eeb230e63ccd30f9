"""Who has tried what at a place, in any session.

They are found by what the entries mention, since reading every past roll would make the table
screen slower with each one.
"""

from collections import defaultdict
from collections.abc import Collection
from uuid import UUID

from django.db.models import Exists, Max, OuterRef, QuerySet

from campaigns.log.records import Part
from campaigns.models import Entry, Mention
from characters.past import last_names
from rules.engine.roll import Roll
from tablescreen.table.state import TableState

PLACE = "entry__mentions__subject"


def who_has_tried(state: TableState, place: UUID, task: UUID | None) -> set[UUID]:
    """Before this change, in which nobody rolls twice."""
    if (place, task) not in state.have_tried:
        tasks = Mention.objects.filter(entry=OuterRef("entry"), part=Part.TASK)
        shares = _shares(state, [place]).filter(
            Exists(tasks.filter(subject=task)) if task else ~Exists(tasks)
        )
        state.have_tried[place, task] = set(shares.values_list("subject", flat=True))
    return state.have_tried[place, task]


def latest_outcomes(state: TableState, places: Collection[UUID]) -> dict[UUID, dict[str, str]]:
    """At each place, by name: every character's last try, and the last that NPCs made alone."""
    found: dict[UUID, dict[str, str]] = defaultdict(dict)
    if not places:
        return found
    shares = _shares(state, places).values_list(PLACE, "subject", "outcome")
    rows = list(shares.annotate(last=Max("entry"), share=Max("pk")).order_by("last", "share"))
    names = {character.uuid: character.name for character in state.characters}
    if gone := {subject for _, subject, *_ in rows} - set(names):
        names |= last_names(state.campaign, gone)
    for place, subject, outcome, *_ in rows:
        if subject in names:
            found[place][names[subject]] = outcome
    for place, roll in _last_by_npcs(state, places):
        found[place] |= {result.actor.name: result.outcome.value for result in roll.results}
    return found


def _shares(state: TableState, places: Collection[UUID]) -> QuerySet[Mention]:
    """A watcher is mentioned with no outcome."""
    at_places = Mention.objects.filter(
        entry__mentions__part=Part.PLACE, entry__mentions__subject__in=places
    )
    stands = Exists(state.standing.filter(pk=OuterRef("entry")))
    return at_places.filter(stands, part=Part.ACTOR).exclude(outcome="")


def _last_by_npcs(state: TableState, places: Collection[UUID]) -> list[tuple[UUID, Roll]]:
    characters = Mention.objects.filter(entry=OuterRef("entry"), part=Part.ACTOR)
    rolls = Mention.objects.filter(
        Exists(state.standing.filter(pk=OuterRef("entry"))),
        ~Exists(characters.exclude(outcome="")),
        part=Part.PLACE,
        subject__in=places,
    )
    last = dict(rolls.values_list("subject").annotate(Max("entry")).order_by())
    bodies = Entry.objects.only("body").in_bulk(last.values())
    return [(place, Roll.model_validate(bodies[pk].body["roll"])) for place, pk in last.items()]
