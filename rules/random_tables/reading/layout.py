from dataclasses import dataclass, field

from rules.random_tables.reading.spans import Line


@dataclass
class Layout:
    """A text sorted into its rows and the rest."""

    rows: list[Line] = field(default_factory=list)
    above: list[str] = field(default_factory=list)
    """The title, the dice and any prose."""
    header: list[str] = field(default_factory=list)
    below: list[str] = field(default_factory=list)
