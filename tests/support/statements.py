"""Which tests PostgreSQL must repeat, so that it is sent every statement that SQLite was."""

import json
import os
import re
from collections import Counter
from contextlib import contextmanager
from inspect import currentframe
from traceback import walk_stack

from django.db import connection

# What a statement owes to the number of its values or rows, or to a savepoint's name.
INCIDENTAL = re.compile(r"\d+|(?<=%s)(, %s)+|(?<=\))(, \([%sNUL, ]+\))+")
# The databases match patterns differently, so here every value counts.
ALWAYS = " LIKE "
PRODUCT = ("campaigns.", "characters.", "rules.", "tablescreen.", "django.test.client")


def _is_the_tests_own_reading(sql):
    """How a test looks something up is not what it tests."""
    callers = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(currentframe()))
    return sql.startswith("SELECT") and not any(name.startswith(PRODUCT) for name in callers)


def _by_column(sql):
    """Which columns happen to change together is no matter."""
    if update := re.fullmatch(r"(UPDATE \S+ SET )(.*)( WHERE .*)", sql):
        return [update[1] + each + update[3] for each in re.split(r', (?="\w+" = )', update[2])]
    return [sql]


@contextmanager
def recorded(test, folder):
    sent = Counter()

    def note(execute, sql, params, many, context):
        json_paths = (p for p in params or () if isinstance(p, str) and p.startswith('$."'))
        statement = " ".join((sql, *json_paths))
        if statement in sent or not _is_the_tests_own_reading(sql):
            sent[statement] += 1
        return execute(sql, params, many, context)

    with connection.execute_wrapper(note):
        yield
    statements = sorted({INCIDENTAL.sub("", each) for sql in sent for each in _by_column(sql)})
    with (folder / f"{os.getpid()}.jsonl").open("a") as file:
        print(json.dumps([sent.total(), test, statements]), file=file)


def adding_nothing(folder):
    """Tests whose every statement is also sent by one of the rest. The longest go first."""
    lines = (line for file in folder.glob("*.jsonl") for line in file.read_text().splitlines())
    tests = sorted(map(json.loads, lines), reverse=True)
    senders, spared = Counter(sql for *_, statements in tests for sql in statements), set()
    for _, test, statements in tests:
        if all(senders[sql] > 1 and ALWAYS not in sql for sql in statements):
            senders.subtract(statements)
            spared.add(test)
    return spared
