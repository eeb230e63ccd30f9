"""SQLite with PostgreSQL's habits, so that the same statements end alike on both."""

from contextlib import contextmanager
from functools import cache
from json import JSONDecoder

import pytest
from django.db import DataError, connection
from django.db.backends.base.operations import BaseDatabaseOperations
from django.db.models import CharField, Field, JSONField

_read, _prepare = JSONField.from_db_value, Field.get_db_prep_save


@cache
def _in_jsonbs_order(keys):
    return sorted(keys, key=lambda key: (len(key.encode()), key))


_AS_JSONB = JSONDecoder(object_hook=lambda d: {key: d[key] for key in _in_jsonbs_order(tuple(d))})


def _as_jsonb(field, value, *query):
    is_nested = isinstance(value, str) and value.startswith(("{", "["))
    return _AS_JSONB.decode(value) if is_nested else _read(field, value, *query)


def _fitted(field, value, connection):
    value = _prepare(field, value, connection)
    bounds = BaseDatabaseOperations.integer_field_ranges.get(field.get_internal_type())
    if isinstance(value, int) and bounds and not bounds[0] <= value <= bounds[1]:
        raise DataError(f"PostgreSQL would find {value} out of range for {field}")
    if isinstance(value, str) and isinstance(field, CharField) and len(value) > field.max_length:
        raise DataError(f"PostgreSQL would find the value too long for {field}")
    return value


def _has_nul(text):
    """As itself, or as JSON writes it."""
    return "\0" in text or r"\u0000" in text.replace(r"\\", "")


def _without_nul(execute, sql, params, many, context):
    if any(isinstance(param, str) and _has_nul(param) for param in params or ()):
        raise DataError("PostgreSQL would refuse a NUL")
    return execute(sql, params, many, context)


@contextmanager
def strict():
    """It keeps no order of JSON keys or unsorted rows, and refuses what a column cannot hold."""
    sqlite = connection.connection
    sqlite.execute("PRAGMA reverse_unordered_selects = ON")
    with pytest.MonkeyPatch.context() as patch, connection.execute_wrapper(_without_nul):
        patch.setattr(JSONField, "from_db_value", _as_jsonb)
        patch.setattr(Field, "get_db_prep_save", _fitted)
        yield
    sqlite.execute("PRAGMA reverse_unordered_selects = OFF")
