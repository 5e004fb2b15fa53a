import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_make_parametrize_id(val, argname):
    """Keeps bytes out of test ids. Gzip and zip data hold the time, and parallel workers must see the same ids."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session")
def postgres_server():
    """One for all the tests that need only a database of their own, which `new_database` gives."""
    from tests.cluster.services import postgres

    with postgres() as server:
        yield server


@pytest.fixture(autouse=True)
def studio_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's own runs, history or settings."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("STUDIO_HOME", str(home))
    return home


@pytest.fixture
def serve(monkeypatch):
    """Makes loopback sites. Back-off is short, and no robots.txt is remembered from a port's earlier user."""
    from studio.fetch import robots
    from tests.crawl.site import Site

    monkeypatch.setattr("studio.crawl.engine.politeness.BACKOFF_SECONDS", 0.02)
    monkeypatch.setattr("studio.fetch.robots._FAULT_SECONDS", 0.01)
    robots._site.cache_clear()
    sites = []

    def serve(pages=None, **options):
        sites.append(Site(pages, **options))
        return sites[-1]

    yield serve
    for site in sites:
        site.close()


@pytest.fixture
def store(tmp_path):
    """An empty history of runs."""
    from studio.verify.history.store import Store

    return Store(tmp_path / "history.sqlite")
