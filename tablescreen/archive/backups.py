"""Copies of the whole SQLite database."""

import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db.migrations.loader import MigrationLoader

from campaigns.errors import Refused

PAGES_A_STEP = 2560


def dated_path(database: Path, label: str) -> Path:
    folder: Path = settings.DATA_FOLDER / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{database.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{label}.sqlite3"


def back_up(database: Path, target: Path) -> None:
    """Safe while the server writes. The target appears only once it is whole."""
    if not database.exists():
        raise Refused(f"There is no database at {database} yet.")
    if target.exists():
        raise Refused(f"{target} exists already. Choose another name.")
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with closing(_reading(database)) as source, closing(sqlite3.connect(partial)) as copy:
            # Inside one read, or each roll made meanwhile would start the copy over.
            source.execute("BEGIN")
            source.execute("SELECT count(*) FROM sqlite_master")
            source.backup(copy, pages=PAGES_A_STEP, progress=_show_progress)
            copy.execute("PRAGMA journal_mode=DELETE")
        partial.replace(target)
    except sqlite3.Error as error:
        raise Refused(f"Could not copy {database} to {target}: {error}.") from None
    finally:
        partial.unlink(missing_ok=True)


def restore(backup: Path, database: Path) -> Path | None:
    """Returns where the data that it replaces is kept."""
    _require_ours(backup)
    incoming = dated_path(database, "incoming")
    back_up(backup, incoming)
    kept = dated_path(database, "before-restore") if database.exists() else None
    # Moved rather than copied, which works even if it is the damage that is being repaired.
    for suffix in ("", "-wal", "-shm"):
        part = database.with_name(database.name + suffix)
        if part.exists():
            part.replace(f"{kept or dated_path(database, 'stray')}{suffix}")
    incoming.replace(database)
    return kept


def _reading(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True, timeout=20)


def _require_ours(backup: Path) -> None:
    print(f"Checking {backup}", file=sys.stderr)
    try:
        with closing(_reading(backup)) as database:
            (health,) = database.execute("PRAGMA quick_check(1)").fetchone()
            applied = set(database.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error as error:
        raise Refused(f"{backup} is not a Tablescreen backup: {error}.") from None
    if health != "ok":
        raise Refused(f"{backup} is damaged: {health}")
    if ("campaigns", "0001_initial") not in applied:
        raise Refused(f"{backup} is not a Tablescreen backup.")
    if applied - set(MigrationLoader(None).disk_migrations):
        raise Refused(f"{backup} comes from a newer Tablescreen. Upgrade this one first.")


def _show_progress(status: int, remaining: int, total: int) -> None:
    if total > PAGES_A_STEP:
        end = "\r" if remaining else "\n"
        print(
            f"Copying: {100 * (total - remaining) // total}%", end=end, file=sys.stderr, flush=True
        )
