"""The table as it stands, read in a fixed number of queries and only as far as it is asked."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from campaigns.models import Entry, Mention
from campaigns.records import Part
from rules.shelf import Shelf
from tablescreen.table.models import Clock, Prep, RollRequest, Timer
from tablescreen.table.records import RollRecord


@dataclass(frozen=True)
class Fight:
    ended: int
    treated: set[UUID]


@dataclass
class Scene(Shelf):
    _tries: dict[UUID, list[RollRecord]] = field(default_factory=dict)

    @cached_property
    def minute(self) -> int:
        return Clock.objects.get(campaign=self.campaign).minute

    @cached_property
    def timers(self) -> list[Timer]:
        """The next to run out first, then any that did within the hour."""
        recent = self.campaign.timers.filter(running=True, ends__gt=self.minute - 60)
        return sorted(recent, key=lambda timer: timer.ends <= self.minute)

    @cached_property
    def prep(self) -> list[Prep]:
        return list(self.campaign.prep.select_related("task"))

    @cached_property
    def requests(self) -> list[RollRequest]:
        living = {character.pk: character for character in self.living}
        waiting = [r for r in self.campaign.roll_requests.order_by() if r.character_id in living]
        for request in waiting:
            request.character = living[request.character_id]
        return sorted(waiting, key=lambda request: request.pk)

    @cached_property
    def last_fight(self) -> Fight | None:
        standing = Entry.objects.filter(campaign=self.campaign, void=False)
        over = standing.filter(kind="fight-over").order_by("-position").first()
        if over is None:
            return None
        since = standing.filter(position__gt=over.position, mentions__part=Part.PATIENT)
        return Fight(over.body["minute"], set(since.values_list("mentions__subject", flat=True)))

    def tries(self, place: UUID) -> list[RollRecord]:
        """The standing rolls made at a place, in any session."""
        if place not in self._tries:
            self._read_tries({place, *(prepared.uuid for prepared in self.prep)})
        return self._tries[place]

    def _read_tries(self, places: Iterable[UUID]) -> None:
        found = defaultdict(list)
        at_places = Mention.objects.filter(
            part=Part.PLACE, subject__in=places, entry__campaign=self.campaign, entry__void=False
        )
        for place, body in at_places.order_by("entry_id").values_list("subject", "entry__body"):
            found[place].append(RollRecord.model_validate(body))
        self._tries.update({place: found[place] for place in places})
