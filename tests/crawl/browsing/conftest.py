import pytest

from studio.fetch.browser.pool import BrowserPool
from tests.crawl.browsing.sites import Site


@pytest.fixture(scope="session")
def pool():
    with BrowserPool(1) as pool:
        yield pool


@pytest.fixture
def site():
    with Site() as site:
        yield site
