"""Hears the rings of every worker and machine, through PostgreSQL's LISTEN."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any

import psycopg
from django.db import connection

from campaigns.ring import CHANNEL

logger = logging.getLogger(__name__)

QUIET_SECONDS = 10
RETRY_SECONDS = 0.5


def start(hear: Callable[[str], None], on_connect: Callable[[], object]) -> None:
    threading.Thread(target=_listen, args=[hear, on_connect], name="listener", daemon=True).start()


def _listen(hear: Callable[[str], None], on_connect: Callable[[], object]) -> None:
    database: Any = connection
    options = {
        **database.get_connection_params(),
        "application_name": "tablescreen listener",
        "tcp_user_timeout": QUIET_SECONDS * 1000,
    }
    lost = False
    while True:
        try:
            with psycopg.connect(autocommit=True, **options) as link:
                link.execute(f"LISTEN {CHANNEL}")
                if lost:
                    logger.info("Listening to PostgreSQL again.")
                    # Whatever cut this connection has probably cut the pool's as well.
                    database.pool.check()
                    lost = False
                # Rings are not kept for a listener that was away.
                on_connect()
                while True:
                    for notice in link.notifies(timeout=QUIET_SECONDS):
                        hear(notice.payload)
                    link.execute("SELECT 1")
        except psycopg.Error as error:
            if not lost:
                logger.warning("Lost PostgreSQL, and trying again: %s", error)
            lost = True
            time.sleep(RETRY_SECONDS)
