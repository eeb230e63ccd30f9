"""A throw-away PostgreSQL cluster on loopback, which tests may stop and start."""

import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg

from tests.support.needs import missing


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _binaries():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    return Path(initdb).parent if initdb else missing("PostgreSQL's initdb and pg_ctl")


class Postgres:
    def __init__(self, fsync=True):
        """Without fsync it still outlives its own crash, though not the machine's."""
        self.bin, self.fsync = _binaries(), fsync
        self.folder = Path(tempfile.mkdtemp(prefix="tablescreen-postgres-"))
        self.port = free_port()
        self.names = count()
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()

    def _run(self, program, *arguments):
        command = [self.bin / program, "-D", self.folder / "data", *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )

    def start(self):
        options = f"-p {self.port} -k {self.folder} -h 127.0.0.1 -c fsync={self.fsync}"
        self._run("pg_ctl", "-w", "-l", self.folder / "log", "-o", options, "start")

    def stop(self, mode="fast"):
        self._run("pg_ctl", "-w", "-m", mode, "stop")

    def remove(self):
        self.stop("immediate")
        shutil.rmtree(self.folder)

    def url(self, name="postgres"):
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"

    def sql(self, statement, url=None):
        with psycopg.connect(url or self.url(), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_database(self, like=None):
        name = f"table_{next(self.names)}"
        self.sql(
            f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2] if like else 'template1'}"
        )
        return self.url(name)
