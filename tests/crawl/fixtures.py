import pytest

from studio.fetch import robots
from tests.crawl.site import Site


@pytest.fixture
def serve(monkeypatch):
    """Makes loopback sites. Back-off is short, and no robots.txt is remembered from a port's earlier user."""
    monkeypatch.setattr("studio.crawl.politeness.BACKOFF_SECONDS", 0.02)
    monkeypatch.setattr("studio.fetch.robots._FAULT_SECONDS", 0.01)
    robots._site.cache_clear()
    sites = []

    def serve(pages=None, **options):
        sites.append(Site(pages, **options))
        return sites[-1]

    yield serve
    for site in sites:
        site.close()
