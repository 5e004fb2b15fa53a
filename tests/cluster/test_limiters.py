"""One contract for the limiter of a server alone and that of a cluster. Two limiters stand for two processes."""

import time

import pytest

from studio.cluster.limiter import RedisLimiter
from studio.server.work.limiter import FileLimiter
from tests.cluster.services import redis_server, wait_for


@pytest.fixture(params=["file", "redis"])
def limiters(request, tmp_path):
    if request.param == "file":
        yield [FileLimiter(tmp_path / "hosts.sqlite") for _ in range(2)]
    else:
        with redis_server() as redis:
            yield [RedisLimiter(redis.url) for _ in range(2)]


def test_slots_are_shared(limiters):
    one, other = limiters
    assert one.enter("a", 2, 0) == one.enter("a", 2, 0) == other.enter("b", 2, 0) == 0
    assert other.enter("a", 2, 0) > 0
    one.leave("a")
    assert other.enter("a", 2, 0) == 0 < other.enter("a", 2, 0)


def test_a_gap_and_a_hold_keep_everyone_out(limiters):
    one, other = limiters
    assert one.enter("a", 9, 500) == 0
    assert 400 < other.enter("a", 9, 0) <= 500
    other.hold("a", 900)
    other.hold("a", 1)
    assert 800 < one.enter("a", 9, 0) <= 900


def test_a_dead_processs_slot_comes_free_and_a_renewed_one_does_not(limiters, monkeypatch):
    one, other = limiters
    with monkeypatch.context() as brief:
        brief.setattr("studio.cluster.limiter.SLOT_MILLISECONDS", 100)
        brief.setattr("studio.server.work.limiter.SLOT_SECONDS", 0.1)
        assert one.enter("dead", 1, 0) == other.enter("alive", 1, 0) == 0
    other.renew()
    time.sleep(0.2)
    assert other.enter("dead", 1, 0) == 0 < one.enter("alive", 1, 0)


def test_nobody_enters_while_redis_is_away_and_slots_outlast_its_restart():
    with redis_server() as redis:
        one, other = RedisLimiter(redis.url), RedisLimiter(redis.url)
        assert one.enter("a", 1, 0) == 0
        redis.kill()
        assert other.enter("b", 1, 0) > 0
        redis.start()
        one.renew()
        wait_for(lambda: other.enter("b", 1, 0) == 0)
        assert other.enter("a", 1, 0) > 0
