"""How an editor asks for a field of a procedure. The control follows from the field's type."""

from dataclasses import dataclass
from typing import Annotated, Any, Protocol

from characters.sheet import Ability
from rules.engine.fields import Traits


class Notation(Protocol):
    """A value that is typed as lines of text."""

    def read(self, text: str) -> Any:
        """Raises Refused for a line that it cannot read. The field's own bounds come after."""

    def write(self, value: Any) -> str: ...


@dataclass(frozen=True)
class Input:
    label: str
    help: str = ""
    start: Any = None
    """What a new task is offered, where the field has no default."""
    posted_as: str = ""
    """Its name in the form, where another field of that name means something else."""
    folded_under: str = ""
    """The heading that hides it, if few groups touch it."""
    notation: Notation | None = None
    rows: int = 3
    """The height of a notation's box."""
    is_wide: bool = False


# Procedures that share a field share its control, and a change of procedure keeps its value.
RolledAbility = Annotated[Ability, Input("Ability", start=Ability.STR)]
Favoured = Annotated[
    Traits, Input("Favoured", "Classes, features, ancestries or backgrounds, with commas.")
]
