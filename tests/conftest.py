import os
from random import Random, SystemRandom

import pytest
from hypothesis import HealthCheck, settings

from tests.support.postgres import Postgres
from tests.support.server import Server
from tests.support.table import Table

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def seeded_dice(request, monkeypatch):
    """In this process a test rolls the same dice on every run. Real servers roll real ones."""
    monkeypatch.setattr(SystemRandom, "randint", Random(request.node.name).randint)


@pytest.fixture
def table(db):
    return Table()


@pytest.fixture(scope="session")
def postgres():
    cluster = Postgres()
    yield cluster
    cluster.remove()


@pytest.fixture
def database_url(request):
    """Real servers run on the kind of database that the rest of this run uses."""
    if os.environ.get("DATABASE_URL"):
        return request.getfixturevalue("postgres").new_database()
    return None


@pytest.fixture
def demo(tmp_path, database_url):
    with Server(tmp_path / "data", "--demo", DATABASE_URL=database_url) as server:
        yield server
    assert "Traceback" not in server.console, server.console
