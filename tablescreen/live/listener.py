"""Hears the notifications of every worker and machine, through PostgreSQL's LISTEN."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any

import psycopg
from django.db import connection

from campaigns.log.notify import CHANNEL

logger = logging.getLogger(__name__)

QUIET_SECONDS = 10
RETRY_SECONDS = 0.5
RETRIES_BETWEEN_POLLS = 10


def start(hear: Callable[[str], None], hear_everything: Callable[[], object]) -> None:
    threading.Thread(
        target=_listen, args=[hear, hear_everything], name="listener", daemon=True
    ).start()


def _listen(hear: Callable[[str], None], hear_everything: Callable[[], object]) -> None:
    database: Any = connection
    options = {**database.get_connection_params(), "application_name": "tablescreen listener"}
    failures = 0
    while True:
        try:
            with psycopg.connect(autocommit=True, **options) as link:
                link.execute(f"LISTEN {CHANNEL}")
                if failures:
                    logger.info("Listening to PostgreSQL again.")
                    # Whatever cut this connection has probably cut the pool's as well.
                    database.pool.check()
                    failures = 0
                # Notifications are not kept for a listener that was away.
                hear_everything()
                while True:
                    for notice in link.notifies(timeout=QUIET_SECONDS):
                        hear(notice.payload)
                    link.execute("SELECT 1")
        except psycopg.Error as error:
            if not failures:
                logger.warning("Lost PostgreSQL, and trying again: %s", error)
            failures += 1
            if failures % RETRIES_BETWEEN_POLLS == 0:
                # The pool may still work, and a page that says "Live" must not fall silent.
                hear_everything()
            time.sleep(RETRY_SECONDS)
