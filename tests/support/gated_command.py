"""The real command, with a gate that makes a request as slow as a test needs.

It runs in its data folder. A request with `?hold=NAME`, each entry of a download with
`?hold-entries`, and the saving of a note that says "hold" are noted in the file `events`. Each then
keeps its thread until there is a file called `open`. Each connection to the database and each read
of a log past a cursor is noted too. While there is a file called `slow`, so is each read of the
players' latest page, which is also held.
"""

import re
import time
from pathlib import Path

from django.core.signals import request_started
from django.db.backends.signals import connection_created
from django.db.models.signals import pre_save

from tablescreen.site.command import main


def note(event):
    with Path("events").open("a") as events:
        events.write(f"{event}\n")


def hold(name):
    note(name)
    while not Path("open").exists():
        time.sleep(0.02)


def on_request(environ, **_):
    query = environ["QUERY_STRING"]
    if query.startswith("hold="):
        hold(query.removeprefix("hold="))
    elif query == "hold-entries":
        from tablescreen.history import exports

        def batches(entries):
            try:
                for entry in list(entries):
                    hold("entry")
                    yield [entry]
            finally:
                note("closed")

        exports.batches = batches


def on_save(instance, **_):
    if getattr(instance, "words", "") == "hold":
        hold("note")


def on_statement(execute, sql, *arguments):
    if re.search(r'^SELECT .* WHERE .*entry"\."change" >', sql):
        note("read-back")
    elif (
        "campaigns_publicentry" in sql
        and re.search(r'"position" <= ', sql)
        and Path("slow").exists()
    ):
        hold("whole-page")
    return execute(sql, *arguments)


def on_connection(connection, **_):
    note("connected")
    connection.execute_wrappers[:] = [on_statement]


if __name__ == "__main__":
    request_started.connect(on_request)
    pre_save.connect(on_save)
    connection_created.connect(on_connection)
    main()
