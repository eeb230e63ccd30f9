from contextlib import suppress
from functools import cached_property
from typing import Any
from uuid import uuid4

from django.db import models
from pydantic import ValidationError

from campaigns.audience import AUDIENCES, Audience
from campaigns.lib import limits
from campaigns.models import Campaign, Entry, PastValues
from campaigns.past import Past
from characters.models import Character
from rules.engine.procedures.registry import PROCEDURES
from rules.engine.task import TaskRule
from rules.models import Task


class Clock(models.Model):
    """With the timers, a cache of what the standing entries give."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    opening = models.IntegerField(default=8 * 60, help_text="The minute before any entry.")
    minute = models.IntegerField(default=8 * 60, help_text="Since the start of day 1.")
    fight_ended = models.IntegerField(null=True)


class Timer(models.Model):
    """It is running until it is put away, or has been out for an hour."""

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="timers")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    minutes = models.PositiveIntegerField()
    ends = models.IntegerField()
    running = models.BooleanField(default=True)

    class Meta:
        ordering = ["ends", "pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="timer_uuid")]


class Prep(models.Model):
    """A door, trap or obstacle that the Referee has prepared. No player's page reads one."""

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="prep")
    position = models.PositiveIntegerField()
    name = models.CharField(max_length=limits.NAME_LENGTH)
    public_name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    task = models.ForeignKey(Task, models.CASCADE, null=True, related_name="+")
    procedure = models.JSONField()
    audience = models.CharField(max_length=10, choices=AUDIENCES)
    notes = models.TextField(blank=True)

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="prep_uuid")]

    @cached_property
    def rule(self) -> TaskRule:
        """Its own numbers, with the name and the fine print of its task."""
        base = self.task.definition if self.task else {"name": self.public_name or "An obstacle"}
        if self.procedure["kind"] != base.get("procedure", self.procedure)["kind"]:
            # The task has changed procedure since, and its fine print may no longer fit.
            base = {**base, "fine_print": {}}
        own = {"procedure": self.procedure, "audience": Audience(self.audience), "text": self.notes}
        if followed := self._followed_fields():
            # Its own may no longer fit them, and then it keeps all that it was prepared with.
            with suppress(ValidationError):
                return TaskRule.model_validate({**base, **own, "procedure": followed})
        return TaskRule.model_validate({**base, **own})

    def _followed_fields(self) -> dict[str, Any] | None:
        """Its task's procedure with its own fields in it, where it has only some."""
        tasks = self.task.definition["procedure"] if self.task else {}
        if tasks.get("kind") != self.procedure["kind"]:
            return None
        names = PROCEDURES[tasks["kind"]].prepared_fields
        own = {name: value for name, value in self.procedure.items() if name in names}
        return {k: v for k, v in tasks.items() if k not in names} | own if names else None


PREP = Past(PastValues.Kind.PREP, ("name", "public_name", "procedure", "audience", "notes"))


class RollRequest(models.Model):
    """An open roll that waits on a phone. Answering or cancelling it deletes the row."""

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="roll_requests")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    title = models.TextField()
    challenge = models.TextField()
    order = models.JSONField()
    asked_at = models.PositiveBigIntegerField(
        help_text="By the Referee's log's counter. The same for all who were asked together."
    )
    entry = models.ForeignKey(
        Entry, models.SET_NULL, null=True, related_name="+", help_text="Of their earlier answers."
    )

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "uuid"], name="request_uuid"),
            models.UniqueConstraint(fields=["character", "challenge"], name="asked_once"),
        ]
