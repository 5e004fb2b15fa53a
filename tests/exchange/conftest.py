import pytest

from studio.fetch.sample_site import SampleSite


@pytest.fixture(scope="module")
def site():
    with SampleSite() as served:
        yield served
