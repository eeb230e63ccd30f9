"""What lets CI spare a test its second run, on PostgreSQL."""

from contextlib import suppress
from uuid import uuid4

import pytest
from django.db import DataError, transaction

from campaigns.lib.gone import Gone, get_or_gone
from campaigns.models import Entry
from characters.models import Character
from tests.support.statements import adding_nothing, recorded

pytestmark = pytest.mark.on_postgres(True)


def test_both_databases_reorder_json_keys_alike(table):
    table.command("note x")
    Entry.objects.update(body={"é": [{"bb": 1, "c": 2}], "ab": 3, "z": "\\u0000"})
    assert str(Entry.objects.get().body) == str({"z": "\\u0000", "ab": 3, "é": [{"c": 2, "bb": 1}]})


@pytest.mark.parametrize(
    "fields", [{"name": "x" * 101}, {"name": "a\0"}, {"classes": ["a\0"]}, {"seat": 2**31}]
)
def test_both_databases_refuse_what_a_column_cannot_hold(table, fields):
    pip = Character.objects.filter(pk=table.character("Pip").pk)
    pip.update(name="x" * 100, seat=2**15 - 1)
    with pytest.raises(DataError), transaction.atomic():
        pip.update(**fields)


@pytest.mark.on_postgres(False)
def test_only_a_test_with_no_statement_of_its_own_is_spared(db, tmp_path):
    def read(**lookups):
        with suppress(Gone):
            get_or_gone(Entry.objects.filter(**lookups), uuid4(), "entry")

    update = Entry.objects.filter(pk=0).update
    tests = {
        "first": lambda: read(kind__in=["a"]),
        "longer": lambda: (read(kind__in=["b", "c"]), read(kind__in=["d"])),
        "other column": lambda: read(author__in=["a"]),
        "pattern": lambda: read(words__contains="a"),
        "other pattern": lambda: read(words__contains="É"),
        "key": lambda: read(body__roll=1),
        "other key": lambda: read(body__dice=1),
        "its own reading": Entry.objects.count,
        "two columns": lambda: update(kind="a", words="b"),
        "one of them": lambda: update(kind="a"),
    }
    for name, test in tests.items():
        with recorded(name, tmp_path):
            test()
    assert adding_nothing(tmp_path) == {"longer", "its own reading", "one of them"}
