import pytest

from studio.demo.site import SampleSite
from tests.gui.driver import Driver


@pytest.fixture
def driver(qapp, qtbot):
    """The open window. Asking for `qtbot` makes an exception in a slot fail the test."""
    driver = Driver()
    yield driver
    driver.close()


@pytest.fixture
def shop():
    with SampleSite() as site:
        yield site
