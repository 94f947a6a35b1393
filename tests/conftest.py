import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def scorer():
    from scoring.pipeline import Scorer

    with Scorer() as real:
        yield real
