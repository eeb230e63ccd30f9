"""Getting the database ready to serve."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaigns.errors import Refused
from campaigns.models import Campaign
from tablescreen.archive.backups import back_up, dated_path
from tablescreen.site.entrances import holds_real_data

MIGRATION_LOCK = 0x7AB1E5C4


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


@contextmanager
def sole_use() -> Iterator[None]:
    """One server to an SQLite file: a second would never hear the first one's rolls."""
    file = sqlite_file()
    if file is None:
        yield
        return
    # SQLite's own lock works on every system, and dies with the process.
    try:
        lock = sqlite3.connect(file.with_suffix(".lock"), timeout=0)
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Refused(f"Tablescreen is already running on {file}. Stop it first.") from None
        raise Refused(f"Cannot write in {file.parent}: {error}.") from None
    with closing(lock):
        yield


def has_tables() -> bool:
    return Campaign._meta.db_table in connection.introspection.table_names()


def migrate() -> None:
    executor = MigrationExecutor(connection)
    if settings.DEMO and has_tables() and not sqlite_file() and holds_real_data():
        raise Refused(
            "DATABASE_URL holds a real campaign or Referee, and --demo lets anyone with its "
            "link in. Unset DATABASE_URL to try the demo."
        )
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if has_tables() and (file := sqlite_file()):
            kept = dated_path(file, "before-upgrade")
            back_up(file, kept)
            print(f"Upgrading the database. The old one is kept as {kept}", flush=True)
        call_command("migrate", verbosity=0, skip_checks=True)


def require_sqlite_file() -> Path:
    file = sqlite_file()
    if file is None:
        raise Refused("That is for SQLite. With DATABASE_URL set, use pg_dump and pg_restore.")
    return file


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Servers that start together on one PostgreSQL take turns to prepare it."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
