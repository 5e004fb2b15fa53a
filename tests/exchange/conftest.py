import pytest

from studio.demo.site import SampleSite


@pytest.fixture(scope="module")
def site():
    with SampleSite() as served:
        yield served
