"""What the settings read from outside: variables, the data folder and the package's own files."""

import hashlib
import os
import secrets
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

PACKAGE = Path(__file__).resolve().parent.parent


def switched_on(name: str) -> bool:
    return os.environ.get(name, "").lower() in ("1", "true", "yes")


def shipped(folder: str) -> Path:
    """A wheel carries templates/ and static/ inside the package, a checkout beside it."""
    return PACKAGE / folder if (PACKAGE / folder).is_dir() else PACKAGE.parent / folder


def static_version() -> str:
    """Changes with any static file, so that browsers may keep each address for good."""
    digest = hashlib.sha256(version("django-htmx").encode())
    for file in sorted(shipped("static").rglob("*.*")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:10]


def data_folder() -> Path:
    chosen = os.environ.get("TABLESCREEN_DATA")
    folder = Path(chosen).expanduser() if chosen else user_data_path("tablescreen", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from None
    return folder.resolve()


def secret_key(folder: Path) -> str:
    if key := os.environ.get("TABLESCREEN_SECRET_KEY"):
        return key
    file = folder / "secret-key"
    try:
        if not file.exists() or not file.stat().st_size:
            file.touch(mode=0o600)
            # Appended, and only the first line is read: servers that start together agree.
            with file.open("a") as keys:
                keys.write(secrets.token_urlsafe(50) + "\n")
        return file.read_text().split()[0]
    except OSError as error:
        raise _unusable(folder, error) from None


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot use the data folder {folder}: {error.strerror}. Set TABLESCREEN_DATA to another."
    )


def public_url() -> str:
    url = os.environ.get("TABLESCREEN_URL", "").strip().rstrip("/").lower()
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path):
        raise ImproperlyConfigured(
            f"TABLESCREEN_URL is {url}. Give a scheme and a host with no path, such as "
            "https://table.example.org."
        )
    # Browsers leave the usual port out of the Origin header.
    return url.removesuffix(":443" if parts.scheme == "https" else ":80")


def database(sqlite_file: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": sqlite_file,
            "OPTIONS": {
                # A deferred transaction that meets another writer fails at once instead of waiting.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;",
            },
        }
    try:
        if urlsplit(url).scheme not in ("postgres", "postgresql"):
            raise ValueError(url)
        parsed = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/database, with any "
            "punctuation in the password percent-encoded. Leave it unset for SQLite."
        ) from None
    # The pool doubles its wait after each failure. Giving up early lets the next request try again.
    pool = {"min_size": 2, "max_size": 10, "timeout": 10, "reconnect_timeout": 2}
    deadlines = {"connect_timeout": 10, "tcp_user_timeout": 10_000}
    # Prepared statements spare both ends the parsing of the same few queries on every roll.
    prepared = {"server_side_binding": True, "prepare_threshold": 2}
    options: Any = parsed.get("OPTIONS", {})
    return {**parsed, "OPTIONS": {**deadlines, "pool": pool, **prepared, **options}}
