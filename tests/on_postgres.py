"""Runs a command against a throw-away PostgreSQL: python -m tests.on_postgres pytest"""

import os
import subprocess
import sys

from tests.support.postgres import Postgres

if __name__ == "__main__":
    cluster = Postgres(fsync=False)
    try:
        environment = {**os.environ, "DATABASE_URL": cluster.url()}
        sys.exit(subprocess.run(sys.argv[1:], env=environment).returncode)
    finally:
        cluster.remove()
