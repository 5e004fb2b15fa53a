"""Connections that obey the address policy, and that end at a deadline however slowly the site drips."""

import socket
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import urllib3
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.util.connection import create_connection

from studio.fetch.access import proxy_headers
from studio.fetch.addresses import Address, AddressPolicy
from studio.fetch.errors import FetchError
from studio.fetch.sources import without_login

_IDLE = 64  # Connections kept for each host, and hosts kept.
_thread = threading.local()


@dataclass(eq=False)
class Exchange:
    """One request and its response, as the connection and the watchdog see it."""

    policy: AddressPolicy
    deadline: float
    sock: socket.socket | None = None
    peer: str = ""
    cut: bool = False

    def cut_off(self) -> None:
        self.cut = True
        if self.sock:
            with suppress(OSError):
                socket.socket.shutdown(self.sock, socket.SHUT_RDWR)  # Beneath TLS, which another thread is reading.


class _Guarded(HTTPConnection):
    peer = ""

    def _new_conn(self) -> socket.socket:
        *others, last = _thread.exchange.policy.resolve(self.host, self.port)
        for ip in others:
            with suppress(OSError):
                return self._connected(ip)
        return self._connected(last)

    def _connected(self, ip: str) -> socket.socket:
        sock = create_connection((ip, self.port), self.timeout, socket_options=self.socket_options)
        self.peer = ip
        return sock

    def request(self, *arguments: Any, **options: Any) -> None:
        if self.sock:  # It was opened for an earlier request, perhaps under a laxer policy.
            _thread.exchange.policy.check(self.peer)
        super().request(*arguments, **options)

    def getresponse(self) -> Any:
        _thread.exchange.sock, _thread.exchange.peer = self.sock, self.peer
        return super().getresponse()


class _GuardedSecure(_Guarded, HTTPSConnection):
    default_port = 443  # type: ignore[misc]

    def connect(self) -> None:
        self.ssl_context = _trust()
        super().connect()


class _Pool(urllib3.HTTPConnectionPool):
    ConnectionCls = _Guarded


class _SecurePool(urllib3.HTTPSConnectionPool):
    ConnectionCls = _GuardedSecure


@cache
def _trust() -> ssl.SSLContext:
    """The system's authorities, and certifi's for a Python that finds none. Loading them is slow, so it is shared."""
    import certifi

    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


class Connections:
    """The open connections of one run."""

    def __init__(self) -> None:
        self._pools: dict[str | None, urllib3.PoolManager] = {}
        self._exchanges: set[Exchange] = set()
        self._lock = threading.Lock()
        self._watching = self._closed = False

    def send(self, address: Address, proxy: str | None, **options: Any) -> urllib3.BaseHTTPResponse:
        """Call this inside `exchange`."""
        pools = self._pools.get(proxy) or self._pools.setdefault(proxy, _pools_through(proxy))
        options |= {"retries": False, "redirect": False, "preload_content": False}
        if proxy:
            return pools.urlopen(url=address.url, **options)
        pool = pools.connection_from_host(address.host, address.port, address.scheme)
        return pool.urlopen(url=address.target, assert_same_host=False, **options)

    @contextmanager
    def exchange(self, policy: AddressPolicy, seconds: float) -> Iterator[Exchange]:
        exchange = _thread.exchange = Exchange(policy, time.monotonic() + seconds)
        with self._lock:
            if self._closed:
                raise FetchError("the run was stopped", passing=True)
            self._exchanges.add(exchange)
            if not self._watching:
                self._watching = True
                threading.Thread(target=self._watch, name="deadlines", daemon=True).start()
        try:
            yield exchange
        finally:
            with self._lock:
                self._exchanges.discard(exchange)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for exchange in self._exchanges:
                exchange.cut_off()
        for pools in list(self._pools.values()):
            pools.clear()

    def _watch(self) -> None:
        while True:
            time.sleep(0.1)
            with self._lock:
                if not self._exchanges:
                    self._watching = False
                    return
                for exchange in self._exchanges:
                    if exchange.deadline < time.monotonic():
                        exchange.cut_off()


def _pools_through(proxy: str | None) -> urllib3.PoolManager:
    if proxy:
        pools: urllib3.PoolManager = urllib3.ProxyManager(
            without_login(proxy), _IDLE, proxy_headers=proxy_headers(proxy), maxsize=_IDLE
        )
    else:
        pools = urllib3.PoolManager(_IDLE, maxsize=_IDLE)
    pools.pool_classes_by_scheme = {"http": _Pool, "https": _SecurePool}
    return pools
