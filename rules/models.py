from functools import cached_property
from uuid import uuid4

from django.db import models
from django.utils import timezone

from campaigns.audience import Audience
from campaigns.lib import limits
from campaigns.models import Campaign, Member, PublicEntry
from rules.class_rules import ClassChange
from rules.engine.campaign_rules import CampaignRules
from rules.engine.task import TaskRule


class Revisable(models.Model):
    """A rule that the group may change: as it stands, and as its source had it."""

    definition = models.JSONField()
    original = models.JSONField(null=True)
    version = models.PositiveIntegerField(default=1)

    class Meta:
        abstract = True


class Rulebook(Revisable):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")

    @cached_property
    def rule(self) -> CampaignRules:
        return CampaignRules.model_validate(self.definition)


class Task(Revisable):
    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="tasks")
    key = models.CharField(
        max_length=limits.NAME_LENGTH, help_text="What rule packs call it, whatever its name."
    )
    retired = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "uuid"], name="task_uuid"),
            models.UniqueConstraint(fields=["campaign", "key"], name="task_key"),
        ]

    @cached_property
    def rule(self) -> TaskRule:
        return TaskRule.model_validate(self.definition)

    @property
    def is_secret(self) -> bool:
        """Without reading the whole rule, since a command asks it of every task."""
        return bool(self.definition.get("audience", Audience.EVERYTHING) != Audience.EVERYTHING)


class Revision(models.Model):
    """One change to a task or, with no task, to the campaign's rules.

    A change to a class is one to the campaign's rules, which hold its bonuses under its name.
    """

    class Verb(models.TextChoices):
        ADDED = "added"
        CHANGED = "changed"
        REVERTED = "reverted"
        RESET = "reset"
        RETIRED = "retired"
        RESTORED = "restored"
        REMOVED = "removed"

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="revisions")
    task = models.ForeignKey(Task, models.CASCADE, null=True, related_name="revisions")
    version = models.PositiveIntegerField()
    verb = models.CharField(max_length=10, choices=Verb)
    before = models.JSONField(null=True)
    after = models.JSONField()
    class_change = models.JSONField(null=True)
    author = models.CharField(max_length=limits.NAME_LENGTH)
    reason = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "uuid"], name="revision_uuid"),
            models.UniqueConstraint(fields=["task", "version"], name="task_version"),
            models.UniqueConstraint(
                fields=["campaign", "version"],
                condition=models.Q(task=None),
                name="rulebook_version",
            ),
            models.CheckConstraint(
                condition=models.Q(task=None) | models.Q(class_change__isnull=True),
                name="revision_has_one_subject",
            ),
        ]

    @cached_property
    def changed_class(self) -> ClassChange | None:
        return None if self.class_change is None else ClassChange.model_validate(self.class_change)


class Proposal(models.Model):
    class Subject(models.TextChoices):
        TASK = "task"
        CAMPAIGN = "campaign"

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="proposals")
    subject = models.CharField(max_length=10, choices=Subject)
    task = models.ForeignKey(Task, models.CASCADE, null=True, related_name="proposals")
    before = models.JSONField(null=True, help_text="Nothing, for a new task.")
    after = models.JSONField()
    reason = models.TextField()
    cited = models.ForeignKey(PublicEntry, models.SET_NULL, null=True, related_name="+")
    proposer = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    author = models.CharField(max_length=limits.NAME_LENGTH)
    at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    decided_by = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    decided_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "uuid"], name="proposal_uuid"),
            models.CheckConstraint(
                condition=models.Q(subject="task") | models.Q(task=None),
                name="proposal_has_one_subject",
            ),
            models.CheckConstraint(
                condition=models.Q(state="open", decided_at=None)
                | (~models.Q(state="open") & models.Q(decided_at__isnull=False)),
                name="proposal_is_open_until_decided",
            ),
        ]

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def title(self) -> str:
        return str(self.after.get("name", "Campaign rules"))


class Comment(models.Model):
    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="comments")
    author = models.CharField(max_length=limits.NAME_LENGTH)
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]


class PreviewedPack(models.Model):
    """A pack between its preview and its import. It may be too large to travel in the form."""

    uuid = models.UUIDField(default=uuid4, unique=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)
