import os

import pytest

from studio.demo.site import SampleSite
from tests.cluster.services import postgres, redis_server
from tests.server.running import running, worker
from tests.server.site import Site


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("server")) as started:
        yield started


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with (
        postgres() as database,
        redis_server() as redis,
        running(folder, database=database.url, redis=redis.url) as started,
        worker(database.url, redis.url, folder / "worker", "--processes", 2, "--browsers", 1),
    ):
        yield started


@pytest.fixture(params=["server", "cluster"])
def either(request):
    """The contract: a test that takes this holds for a server alone and for one with workers."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def name():
    """The tests of a file share a server, so each names its wrappers apart."""
    return f"w{os.urandom(4).hex()}"


@pytest.fixture
def site():
    with Site() as started:
        yield started


@pytest.fixture
def shop():
    with SampleSite() as started:
        yield started
