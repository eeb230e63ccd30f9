"""Small pieces of English that the log and the rules share."""

import unicodedata
from collections.abc import Iterable


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def folded(text: str) -> str:
    """Text as it is compared: without letter case, accents or extra spaces."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def with_minus_signs(text: str) -> str:
    """Books print a minus as a dash, and phones turn a typed one into a dash."""
    return text.replace("−", "-").replace("–", "-")


def megabytes(size: int) -> str:
    return f"{size // 2**20} MB"
