import os
import shutil
import signal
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


def pytest_collection_modifyitems(config, items):
    """A run on PostgreSQL leaves out what would be no different from the run on SQLite."""

    def follows_the_database(item):
        uses_it = {"db", "transactional_db", "database_url"} & set(item.fixturenames)
        return uses_it and not item.get_closest_marker("presentation")

    if os.environ.get("DATABASE_URL"):
        config.hook.pytest_deselected(items=[i for i in items if not follows_the_database(i)])
        items[:] = filter(follows_the_database, items)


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


@pytest.fixture(scope="session")
def prepared(request, tmp_path_factory):
    """What every first start makes alike: the migrated database and the static files."""
    folder, url = tmp_path_factory.mktemp("prepared") / "data", None
    if os.environ.get("DATABASE_URL"):
        url = request.getfixturevalue("postgres").new_database()
    with Server(folder, DATABASE_URL=url) as server:
        server.stop(signal.SIGTERM)
    return folder, url


@pytest.fixture
def database_url(request):
    """Real servers run on the kind of database that the rest of this run uses."""
    if os.environ.get("DATABASE_URL"):
        _, template = request.getfixturevalue("prepared")
        return request.getfixturevalue("postgres").new_database(like=template)
    return None


@pytest.fixture
def demo(tmp_path, prepared, database_url):
    folder, data = prepared[0], tmp_path / "data"
    shutil.copytree(folder / "static", data / "static")
    if not database_url:
        shutil.copy(folder / "tablescreen.sqlite3", data / "demo.sqlite3")
    with Server(data, "--demo", DATABASE_URL=database_url) as server:
        yield server
    assert "Traceback" not in server.console, server.console
