"""A prospect and its odds in words, the same on the screen, on a phone and on paper."""

from dataclasses import dataclass

from rules.engine.odds import Odds, odds
from rules.engine.prospect import Prospect


@dataclass(frozen=True)
class Outlook:
    prospect: Prospect

    @property
    def odds(self) -> Odds:
        return odds(self.prospect)

    @property
    def bonus(self) -> str:
        return "" if self.prospect.settled else f"{self.prospect.bonus:+}"

    @property
    def face(self) -> str:
        """14, or ≤12. Nothing where the die cannot matter."""
        return "" if self.foregone else f"{'≤' if self.prospect.under else ''}{self.odds.needs}"

    @property
    def foregone(self) -> str:
        """automatic, cannot, certain or out of reach, where the die cannot matter."""
        extremes = {0: "out of reach", 100: "certain"}
        return self.prospect.settled or extremes.get(self.odds.percent, "")

    @property
    def needs(self) -> str:
        return self.foregone or f"needs {self.odds.needs}{self.prospect.or_under}"

    @property
    def demand(self) -> str:
        """As a player is asked: +5 against 15, you need 10"""
        prospect = self.prospect
        need = self.foregone or f"you need {self.odds.needs}{prospect.or_under}"
        if prospect.settled or prospect.under:
            return need
        return f"{self.bonus} against {prospect.target}, {need}"
