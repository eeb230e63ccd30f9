"""What pydantic found wrong, in words for the user."""

from typing import Any

from pydantic import ValidationError


def faults(error: ValidationError) -> str:
    """The place and the cause of the first few things wrong in a file."""
    found = [
        f"At {' → '.join(map(str, fault['loc'])) or 'the top'}: {cause(fault)}."
        for fault in error.errors()[:5]
    ]
    more = error.error_count() - len(found)
    return " ".join(found) + (f" And {more} more." if more else "")


def cause(fault: Any) -> str:
    known = {"missing": "this is required", "extra_forbidden": "there is no such field"}
    return known.get(fault["type"]) or str(fault["msg"]).removeprefix("Value error, ").rstrip(".")
