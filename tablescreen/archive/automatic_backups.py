"""Backups that nobody has to ask for: SQLite's whole file, or else a campaign's archive."""

import logging
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from uuid import UUID

from django.db import connection

from campaigns.lib.errors import Refused
from campaigns.models import Campaign
from tablescreen.archive import rotation
from tablescreen.archive.backups import STAMP, appearing_whole, back_up, dated_path, sqlite_file
from tablescreen.archive.format import SUFFIX
from tablescreen.archive.packing import pack

logger = logging.getLogger(__name__)

_background = ThreadPoolExecutor(1, "backup")
_waiting: set[tuple[str, UUID | None]] = set()
_one_at_a_time = threading.Lock()


def at_start() -> None:
    # The empty database that follows a lost one must not push out the backups of the lost one.
    if sqlite_file() and Campaign.objects.exists():
        _soon("start", None)


def after_session(campaign_id: UUID) -> None:
    _soon("session-end", campaign_id)


def before_deletion(campaign_id: UUID) -> None:
    try:
        _make("before-deletion", campaign_id)
    except (Refused, OSError) as error:
        logger.error("No backup could be made before a deletion: %s", error)
        raise Refused(
            "Not deleted, because no backup could be made first. The server's console says why."
        ) from None


def finish() -> None:
    """Waits for those that are under way."""
    _background.shutdown()


def _soon(occasion: str, campaign_id: UUID | None) -> None:
    def make() -> None:
        _waiting.discard((occasion, campaign_id))
        try:
            _make(occasion, campaign_id)
        except Exception as error:
            logger.error("The automatic backup (%s) failed: %s", occasion, error)
        finally:
            connection.close()

    if (occasion, campaign_id) not in _waiting:
        _waiting.add((occasion, campaign_id))
        _background.submit(make)


def _make(occasion: str, campaign_id: UUID | None) -> None:
    database, label = sqlite_file(), f"auto-{occasion}"
    subject = database.stem if database else f"campaign-{campaign_id}"
    with _one_at_a_time:
        if database:
            back_up(database, target := dated_path(subject, label))
        else:
            assert campaign_id
            _archive(campaign_id, target := dated_path(subject, label, SUFFIX))
        _rotate(target, f"{subject}-", f"-{label}{target.suffix}")


def _archive(campaign_id: UUID, target: Path) -> None:
    with appearing_whole(target) as partial, partial.open("wb") as file:
        pack(campaign_id, file)
        file.flush()
        os.fsync(file.fileno())


def _rotate(newest: Path, prefix: str, suffix: str) -> None:
    folder, series = newest.parent, {}
    for file in folder.glob(f"{prefix}*{suffix}"):
        stamp = file.name.removeprefix(prefix).removesuffix(suffix)
        try:
            series[datetime.strptime(stamp, STAMP).replace(tzinfo=UTC)] = file
        except ValueError:
            continue  # Its owner renamed it, to keep it.
    kept = rotation.kept(series)
    # After the computer's clock is set back, the newest does not look it.
    surplus = {file for moment, file in series.items() if moment not in kept} - {newest}
    cut_short = folder.glob(f"{prefix}*{suffix}.partial*")
    for file in (*surplus, *cut_short):
        file.unlink(missing_ok=True)
