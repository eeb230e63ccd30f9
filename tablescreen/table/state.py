"""The table as it stands, read in a fixed number of queries and only as far as it is asked."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from django.db.models import QuerySet

from campaigns.log.records import Part
from campaigns.models import Entry
from rules.state import CampaignState
from tablescreen.table.entries.records import RollRecord
from tablescreen.table.models import Clock, Prep, RollRequest, Timer
from tablescreen.table.timekeeping import REMEMBERED_MINUTES, Countdown, Time


@dataclass(frozen=True)
class Fight:
    minutes_ago: int
    treated: set[UUID]


@dataclass
class TableState(CampaignState):
    _tries: dict[UUID, list[RollRecord]] = field(default_factory=dict)

    @cached_property
    def clock(self) -> Clock:
        return Clock.objects.get(campaign=self.campaign)

    @cached_property
    def running_timers(self) -> list[Timer]:
        return list(self.campaign.timers.filter(running=True))

    @cached_property
    def time(self) -> Time:
        timers = {t.uuid: Countdown(t.name, t.minutes, t.ends) for t in self.running_timers}
        return Time(self.minute, timers, self.clock.fight_ended)

    @property
    def minute(self) -> int:
        return self.clock.minute

    @property
    def timers(self) -> list[Timer]:
        """The next to run out first, then any that did within the hour."""
        recent = (t for t in self.running_timers if t.ends > self.minute - REMEMBERED_MINUTES)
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

    def keep_time(self, time: Time) -> None:
        running = {timer.uuid: timer for timer in self.running_timers}
        if over := set(running) - set(time.timers):
            self.campaign.timers.filter(uuid__in=over).update(running=False)
        for uuid, countdown in time.timers.items():
            if self.time.timers.get(uuid) != countdown:
                fields = {**countdown._asdict(), "running": True}
                running[uuid], _ = self.campaign.timers.update_or_create(uuid=uuid, defaults=fields)
        self.clock.minute, self.clock.fight_ended = time.minute, time.fight_ended
        self.clock.save(update_fields=["minute", "fight_ended"])
        self.time, self.running_timers = time, [running[uuid] for uuid in time.timers]

    @property
    def standing(self) -> QuerySet[Entry]:
        return Entry.objects.filter(campaign=self.campaign, void=False)

    @cached_property
    def last_fight(self) -> Fight | None:
        over = self.standing.filter(kind="fight-over").order_by("-position").first()
        if over is None or self.time.fight_ended is None:
            return None
        since = self.standing.filter(position__gt=over.position, mentions__part=Part.PATIENT)
        treated = set(since.values_list("mentions__subject", flat=True))
        return Fight(self.time.minute - self.time.fight_ended, treated)

    def tries(self, place: UUID) -> list[RollRecord]:
        """The standing rolls made at a place, in any session."""
        if place not in self._tries:
            self._read_tries({place, *(prepared.uuid for prepared in self.prep)})
        return self._tries[place]

    def _read_tries(self, places: Iterable[UUID]) -> None:
        found = defaultdict(list)
        at_places = self.standing.filter(mentions__part=Part.PLACE, mentions__subject__in=places)
        for place, body in at_places.order_by("pk").values_list("mentions__subject", "body"):
            found[place].append(RollRecord.model_validate(body))
        self._tries.update({place: found[place] for place in places})
