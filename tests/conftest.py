import os

import pytest
from hypothesis import settings

from classroom.settings import DATABASE_URL, REDIS_URL

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The tests must never reach a school's own servers.
for name in (DATABASE_URL, REDIS_URL):
    os.environ.pop(name, None)


@pytest.fixture(scope="session")
def scorer():
    from scoring.pipeline import Scorer

    with Scorer() as real:
        yield real


@pytest.fixture(scope="session")
def servers():
    from lab.live.servers import find, running_servers

    if not (find("initdb") and find("redis-server")) and not os.environ.get("CI"):
        pytest.skip("PostgreSQL and Redis are not installed")
    with running_servers() as running:
        yield running


@pytest.fixture
def on_servers(servers, monkeypatch):
    """This process, and any that it starts, use an empty PostgreSQL database and Redis."""
    from classroom.jobs import queue
    from classroom.storage import database

    for name, url in servers.new_school().items():
        monkeypatch.setenv(name, url)
    for lane in (queue.huey, queue.express):
        monkeypatch.setattr(lane, "storage", lane.create_storage())
        lane.flush()
    yield servers
    database._engine().dispose()
