"""PostgreSQL if DATABASE_URL names it, and otherwise SQLite."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from tablescreen import threads


def database_settings(sqlite_file: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    return _postgresql(url) if url else _sqlite(sqlite_file)


def _sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that meets another writer fails at once instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Without fullfsync, macOS leaves a commit in the drive's cache. Others ignore it.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
            ),
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    try:
        if urlsplit(url).scheme not in ("postgres", "postgresql"):
            raise ValueError(url)
        parsed = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/database, with any "
            "punctuation in the password percent-encoded. Leave it unset for SQLite."
        ) from None
    # One for each thread, one for a backup and one for Discord: none waits for another's.
    most = sum(group.size for group in threads.GROUPS) + 2
    # The pool doubles its wait after each failure. Giving up early lets the next request try again.
    pool = {"min_size": 2, "max_size": most, "timeout": 10, "reconnect_timeout": 2}
    deadlines = {"connect_timeout": 10, "tcp_user_timeout": 10_000}
    # Prepared statements spare both ends the parsing of the same few queries on every roll.
    prepared = {"server_side_binding": True, "prepare_threshold": 2}
    options: Any = parsed.get("OPTIONS", {})
    return {**parsed, "OPTIONS": {**deadlines, "pool": pool, **prepared, **options}}
