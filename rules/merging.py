"""Carrying one person's change over to a rule that somebody else has changed since."""

from typing import Any, TypeVar

from pydantic import ValidationError

from campaigns.errors import Refused
from campaigns.values import Value

AnyRule = TypeVar("AnyRule", bound=Value)
_ABSENT = object()


def carried_over(before: AnyRule, after: AnyRule, onto: AnyRule) -> AnyRule:
    """`onto`, with whatever differs between `before` and `after` as `after` has it."""
    try:
        return type(onto).model_validate(_merge(*(r.model_dump() for r in (before, after, onto))))
    except ValidationError:
        raise Refused("The rule has changed since, and the two changes do not fit.") from None


def _merge(before: Any, after: Any, onto: Any) -> Any:
    if before == after:
        return onto
    all_three = (before, after, onto)
    if not all(isinstance(value, dict) for value in all_three):
        return after
    if not before.get("kind") == after.get("kind") == onto.get("kind"):
        return after
    merged = {
        key: _merge(*(value.get(key, _ABSENT) for value in all_three)) for key in onto | after
    }
    return {key: value for key, value in merged.items() if value is not _ABSENT}
