"""A flat form for a nested rule. The rule's own validation speaks through the form's fields."""

from collections.abc import Mapping
from typing import Any, TypeVar

from django import forms
from django.utils.text import capfirst
from pydantic import TypeAdapter, ValidationError

from campaigns.lib.validation import cause

Paths = Mapping[str, tuple[str, ...]]
"""Where in the rule each form field belongs."""
T = TypeVar("T")


def flattened(rule: Any, paths: Paths) -> dict[str, Any]:
    fields = {}
    for name, path in paths.items():
        value = rule
        for step in path:
            value = getattr(value, step, None)
        fields[name] = value
    return fields


def nested(data: Mapping[str, Any], paths: Paths) -> dict[str, Any]:
    """A blank field is left out, so that the rule takes its default or asks for it."""
    rule: dict[str, Any] = {}
    for name, (*parents, last) in paths.items():
        if data.get(name) not in (None, "", [], {}):
            place = rule
            for parent in parents:
                place = place.setdefault(parent, {})
            place[last] = data[name]
    return rule


def validated(form: forms.Form, kind: type[T], rule: dict[str, Any], paths: Paths) -> T | None:
    try:
        return TypeAdapter(kind).validate_python(rule)
    except ValidationError as error:
        for fault in error.errors():
            names = (name for name, path in paths.items() if fault["loc"][: len(path)] == path)
            name, message = next(names, None), cause(fault)
            if name not in form.errors:
                form.add_error(name, f"{capfirst(message)}.")
        return None
