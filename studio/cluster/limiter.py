"""The limits for each host, held across every worker."""

import os
import threading
from collections import defaultdict
from contextlib import suppress

from redis import RedisError

from studio.cluster.connection import NAMESPACE, connect

SLOT_MILLISECONDS = 8000  # A slot that is not renewed, as a dead worker's is not, comes free after this.
OUTAGE_SECONDS = 0.25

# Each script reads Redis's own clock, since those of the workers may differ.
_NOW = "local time = redis.call('TIME') local now = time[1] * 1000 + math.floor(time[2] / 1000) "
_KEEP = "redis.call('PEXPIRE', KEYS[1], ARGV[2]) "
_ENTER = f"""{_NOW}
local closed = redis.call('PTTL', KEYS[2])
if closed > 0 then return closed end
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
if redis.call('ZCARD', KEYS[1]) >= tonumber(ARGV[3]) then return 20 end
redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1]) {_KEEP}
if tonumber(ARGV[4]) > 0 then redis.call('SET', KEYS[2], 1, 'PX', ARGV[4]) end
return 0"""
_RENEW = f"{_NOW} redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1]) {_KEEP}"
_HOLD = "if redis.call('PTTL', KEYS[1]) < tonumber(ARGV[1]) then redis.call('SET', KEYS[1], 1, 'PX', ARGV[1]) end"


class RedisLimiter:
    """While Redis is away nobody enters, so a site is never sent more than its limit."""

    def __init__(self, url: str) -> None:
        self._redis = connect(url)
        self._enter, self._renew, self._hold = map(self._redis.register_script, (_ENTER, _RENEW, _HOLD))
        self._slots: defaultdict[str, list[str]] = defaultdict(list)
        self._lock = threading.Lock()

    def enter(self, host: str, slots: int, gap: float) -> float:
        slot = os.urandom(8).hex()
        try:
            wait = self._enter([_inside(host), _closed(host)], [slot, SLOT_MILLISECONDS, slots, round(gap * 1000)])
        except RedisError:
            return OUTAGE_SECONDS
        if not wait:
            with self._lock:
                self._slots[host].append(slot)
        return float(wait) / 1000

    def leave(self, host: str) -> None:
        with self._lock:
            slot = self._slots[host].pop()
            if not self._slots[host]:
                del self._slots[host]
        with suppress(RedisError):
            self._redis.zrem(_inside(host), slot)

    def hold(self, host: str, seconds: float) -> None:
        with suppress(RedisError):
            self._hold([_closed(host)], [max(round(seconds * 1000), 1)])

    def renew(self) -> None:
        """Call this every second or so. It also puts the slots back after Redis has restarted."""
        with self._lock, suppress(RedisError):
            for host, slots in self._slots.items():
                for slot in slots:
                    self._renew([_inside(host)], [slot, SLOT_MILLISECONDS])


def _inside(host: str) -> str:
    return f"{NAMESPACE}-inside:{host}"


def _closed(host: str) -> str:
    return f"{NAMESPACE}-closed:{host}"
