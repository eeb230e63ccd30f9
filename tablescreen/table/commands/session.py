from tablescreen.table.commands.base import Typed, command
from tablescreen.table.entries.undo import Undo, last_step
from tablescreen.table.sessions import EndSession


@command({"undo": "One step back"})
def undo(typed: Typed) -> Undo | None:
    return last_step(typed.viewer) if typed.lowered == ["undo"] else None


@command({"end session": "Until next time"})
def end_session(typed: Typed) -> EndSession | None:
    return EndSession() if typed.lowered == ["end", "session"] else None
