"""The connection to Redis."""

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from studio.errors import StudioError

NAMESPACE = "studio"
TIMEOUT_SECONDS = 5


def connect(url: str) -> Redis:
    """One retry replaces a stale connection. Callers ride out a longer outage by asking again."""
    try:
        return Redis.from_url(
            url, socket_timeout=TIMEOUT_SECONDS, socket_connect_timeout=TIMEOUT_SECONDS, retry=Retry(NoBackoff(), 1)
        )
    except ValueError:
        raise StudioError("the Redis address must look like redis://:password@host:6379/0") from None


def check(url: str) -> None:
    try:
        with connect(url) as redis:
            redis.ping()
    except RedisError as error:
        raise StudioError(f"Redis cannot be used: {error}") from None
