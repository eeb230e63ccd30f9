"""One step back, for the `undo` command and its button."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.db.models import Q

from campaigns.access import Viewer
from campaigns.errors import Refused
from campaigns.log import Log
from campaigns.models import Correction, Entry, Version
from tablescreen.table import repairs, requests
from tablescreen.table.records import read


@dataclass(frozen=True)
class Step:
    change: int
    """When it was taken, by the Referee's log's counter."""
    what: str
    take_back: Callable[[Log], None] | None


def last_step(viewer: Viewer) -> tuple[str, Callable[[Log], None]]:
    """Refuses rather than reach past something that has no undo and take back the wrong thing."""
    campaign, steps = viewer.campaign, []
    standing = Entry.objects.filter(campaign=campaign, void=False).order_by("-position")
    if entry := standing.filter(undoable=True).first():
        together = list(standing.filter(undoable=True, step=entry.step, position__gt=entry.step))
        what = " ".join(map(_headline, reversed(together)))
        steps.append(Step(entry.position, what, partial(_undo_all, entries=together)))
    if event := standing.filter(kind="event", author_uuid=viewer.member.uuid).first():
        steps.append(Step(event.position, _headline(event), None))
    # A late answer that joined a roll cannot be taken out of it again.
    joined = Q(correction=Correction.ANSWERED, entry__void=False)
    versions = Version.objects.filter(Q(undoable=True) | joined, campaign=campaign)
    if version := versions.select_related("entry").order_by("-change").first():
        what = f"“{version.get_correction_display()}” on: {_headline(version.entry)}"
        take_back = partial(repairs.undo, entry=version.entry) if version.undoable else None
        steps.append(
            Step(version.change, what if take_back else _headline(version.entry), take_back)
        )
    if request := campaign.roll_requests.last():
        cancel = partial(requests.cancel, asked_at=request.asked_at)
        steps.append(Step(request.asked_at, f"the request for {request.title}.", cancel))
    if not steps:
        raise Refused("There is nothing to undo.")
    step = max(steps, key=lambda step: step.change)
    if step.take_back is None:
        raise Refused(f"“{step.what}” has no undo. For anything earlier, use the entry's own Undo.")
    return step.what, step.take_back


def _undo_all(log: Log, entries: list[Entry]) -> None:
    for entry in entries:
        repairs.undo(log, entry)


def _headline(entry: Entry) -> str:
    return read(entry.body).headline()
