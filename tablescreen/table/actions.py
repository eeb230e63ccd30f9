"""What can be done at the table. A button and a command make the same action."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from campaigns.access import Viewer
from campaigns.audience import Audience
from tablescreen.table.log import TableLog
from tablescreen.table.state import TableState


class Action(ABC):
    goes_through_state = False
    """Whether it keeps the promise of `TableLog.cache_state`."""

    def authorise(self, viewer: Viewer, state: TableState) -> None:
        viewer.require_referee()

    @abstractmethod
    def run(self, log: TableLog) -> None: ...

    def events(self) -> dict[str, dict[str, Any]]:
        """What the page that asked is told at once, when it has run."""
        return {}


@dataclass(frozen=True)
class Preview:
    does: str
    """What follows "Enter"."""
    audience: Audience | None = None
    cautions: tuple[str, ...] = ()
    forecast: str = ""
    """What else it would change."""


class PreviewedAction(Action):
    @abstractmethod
    def preview(self, state: TableState) -> Preview:
        """Refuses whatever `run` would."""


@dataclass
class Several(Action):
    actions: Sequence[Action]

    def __post_init__(self) -> None:
        self.goes_through_state = all(action.goes_through_state for action in self.actions)

    def authorise(self, viewer: Viewer, state: TableState) -> None:
        for action in self.actions:
            action.authorise(viewer, state)

    def run(self, log: TableLog) -> None:
        for action in self.actions:
            action.run(log)


def perform(viewer: Viewer, read: Callable[[TableState], Action]) -> Action:
    """Reads the action under the campaign's lock, so that what it names is still there."""
    with TableLog.writing(viewer) as log:
        action = read(log.state)
        action.authorise(viewer, log.state)
        if action.goes_through_state:
            log.cache_state()
        action.run(log)
    return action
