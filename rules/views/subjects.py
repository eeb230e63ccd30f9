"""The rule that an address names: a task or, with no id, the campaign's rules."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.access import Viewer
from rules.library import Subject
from rules.models import Task
from rules.shelf import Shelf


def find_subject(viewer: Viewer, uuid: UUID | None) -> Subject:
    if uuid:
        return get_object_or_404(viewer.campaign.tasks, uuid=uuid)
    return Shelf(viewer.campaign).rulebook


def page_of(viewer: Viewer, subject: Subject) -> str:
    if isinstance(subject, Task):
        return reverse("task", args=[viewer.door, subject.uuid])
    return reverse("campaign-rules", args=[viewer.door])
