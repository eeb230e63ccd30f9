"""The rule that an address names: a task or, with no id, the campaign's rules."""

from uuid import UUID

from django.http import QueryDict
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.access import Viewer
from rules.library import Subject
from rules.merging import Keep
from rules.models import Task
from rules.state import CampaignState


def find_subject(viewer: Viewer, uuid: UUID | None) -> Subject:
    if uuid:
        return get_object_or_404(viewer.campaign.tasks, uuid=uuid)
    return CampaignState(viewer.campaign).rulebook


def page_of(viewer: Viewer, subject: Subject) -> str:
    if isinstance(subject, Task):
        return reverse("task", args=[viewer.campaign_side, subject.uuid])
    return reverse("campaign-rules", args=[viewer.campaign_side])


def version_in(data: QueryDict, name: str = "version") -> int:
    text = data.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def answer_in(data: QueryDict, subject: Subject | None) -> Keep | None:
    """The answer to a collision, which holds only for the rule that was shown with it."""
    is_current = subject is not None and version_in(data, "seen") == subject.version
    return next((keep for keep in Keep if is_current and keep == data.get("keep")), None)
