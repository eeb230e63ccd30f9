"""What the top bar shows beside the time: lights, timers and rest."""

from dataclasses import dataclass

from campaigns.lib.wording import folded
from rules.engine.campaign_rules import TURN_MINUTES
from tablescreen.table.clock import light_turns
from tablescreen.table.models import Timer
from tablescreen.table.recent import minutes_until_rest
from tablescreen.table.state import TableState


@dataclass(frozen=True)
class Timers:
    burning: list[Timer]
    out: list[Timer]
    """Lights first, and none whose place another of its name has taken."""
    is_lit: bool


def clock_context(state: TableState) -> dict[str, object]:
    lights = light_turns(state.rules)
    burning = [timer for timer in state.timers if timer.ends > state.minute]
    renewed = {folded(timer.name) for timer in burning}
    out = {folded(t.name): t for t in state.timers if folded(t.name) not in renewed}.values()
    lights_first = sorted(out, key=lambda timer: (timer.name not in lights, -timer.ends))
    return {
        "lights": lights,
        "timers": Timers(burning, lights_first, any(timer.name in lights for timer in burning)),
        "until_rest": minutes_until_rest(state),
        "turn_minutes": TURN_MINUTES,
    }
