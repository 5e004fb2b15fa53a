"""Connections that obey the address policy, and that end at a deadline however slowly the site drips."""

import http.client
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, cast

import urllib3
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.util.ssltransport import SSLTransport

from studio.fetch.addresses import Address, AddressPolicy
from studio.fetch.errors import FetchError, status_error
from studio.fetch.transport.proxies import Proxy
from studio.fetch.transport.sockets import connect_by_socks, connect_first, trusted_context

_IDLE = 64  # Connections kept for each host, and hosts kept.
_thread = threading.local()


@dataclass(eq=False)
class Exchange:
    """One request and its response, as the connection and the watchdog see it."""

    address: Address
    proxy: Proxy | None
    policy: AddressPolicy  # For the machine that is connected to, which may be the proxy.
    deadline: float
    sock: socket.socket | SSLTransport | None = None
    peer: str = ""
    cut: bool = False

    def cut_off(self) -> None:
        """End the exchange from another thread, by shutting its socket beneath any layers of TLS."""
        self.cut = True
        sock = self.sock.socket if isinstance(self.sock, SSLTransport) else self.sock
        if sock:
            with suppress(OSError):
                socket.socket.shutdown(sock, socket.SHUT_RDWR)


class _FinalResponse(http.client.HTTPResponse):
    """Skips interim responses such as 103 Early Hints. http.client skips only 100, and takes the rest for the page."""

    def _read_status(self) -> tuple[str, int, str]:
        while True:
            version, status, reason = super()._read_status()  # type: ignore[misc]
            if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:  # Here it is also seen in the answer to CONNECT.
                raise status_error(status)
            if status >= HTTPStatus.OK:
                return version, status, reason
            http.client.parse_headers(self.fp)


class _Guarded(HTTPConnection):
    """A connection that serves the exchange of the current thread."""

    response_class = _FinalResponse
    peer = ""

    def _new_conn(self) -> socket.socket:
        exchange: Exchange = _thread.exchange
        seconds = cast(float, self.timeout)
        if exchange.proxy and exchange.proxy.is_socks:
            return connect_by_socks(exchange.proxy, self.host, self.port, seconds)
        ips = exchange.policy.resolve(self._dns_host, self.port)
        sock = connect_first(ips, self.port, seconds, lambda: exchange.cut)
        self.peer = sock.getpeername()[0]
        return sock

    def _tunnel(self) -> None:
        _thread.exchange.sock = self.sock
        super()._tunnel()

    def request(self, method: str, url: str, *arguments: Any, **options: Any) -> None:
        """Send the exchange's own target. urllib3 would re-encode it: one stray % makes each other one %25."""
        exchange: Exchange = _thread.exchange
        if self.sock:  # It was opened for an earlier request, perhaps under a laxer policy.
            exchange.policy.check(self.peer, self.port)
        target = exchange.address.target if url.startswith("/") else exchange.address.url
        super().request(method, target, *arguments, **options)

    def getresponse(self) -> Any:
        _thread.exchange.sock, _thread.exchange.peer = self.sock, self.peer
        return super().getresponse()


class _GuardedSecure(_Guarded, HTTPSConnection):
    default_port = 443  # type: ignore[misc]

    def connect(self) -> None:
        self.ssl_context = trusted_context()
        super().connect()


class _Pool(urllib3.HTTPConnectionPool):
    ConnectionCls = _Guarded


class _SecurePool(urllib3.HTTPSConnectionPool):
    ConnectionCls = _GuardedSecure


class Connections:
    """The open connections of one run."""

    def __init__(self) -> None:
        self._pools: dict[Proxy | None, urllib3.PoolManager] = {}
        self._exchanges: set[Exchange] = set()
        self._lock = threading.Lock()
        self._watching = self._closed = False

    def send(self, exchange: Exchange, **options: Any) -> urllib3.BaseHTTPResponse:
        """Send the exchange's request, and return the response with its body unread and still compressed."""
        address, proxy = exchange.address, exchange.proxy
        pools = self._pools.get(proxy) or self._pools.setdefault(proxy, _pools_through(proxy))
        options |= {"retries": False, "redirect": False, "preload_content": False, "decode_content": False}
        if isinstance(pools, urllib3.ProxyManager):
            return pools.urlopen(url=f"{address.origin}/", **options)
        pool = pools.connection_from_host(address.host, address.port, address.scheme)
        return pool.urlopen(url="/", assert_same_host=False, **options)

    @contextmanager
    def exchange(
        self, address: Address, proxy: Proxy | None, policy: AddressPolicy, seconds: float
    ) -> Iterator[Exchange]:
        """Begin an exchange on this thread, which is cut off after `seconds`."""
        exchange = _thread.exchange = Exchange(address, proxy, policy, time.monotonic() + seconds)
        with self._lock:
            if self._closed:
                raise FetchError("the run was stopped", retryable=True)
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


def _pools_through(proxy: Proxy | None) -> urllib3.PoolManager:
    if proxy and not proxy.is_socks:
        context = trusted_context() if proxy.scheme == "https" else None
        pools: urllib3.PoolManager = urllib3.ProxyManager(
            proxy.url, _IDLE, proxy_headers=proxy.headers, proxy_ssl_context=context, maxsize=_IDLE
        )
    else:
        pools = urllib3.PoolManager(_IDLE, maxsize=_IDLE)
    pools.pool_classes_by_scheme = {"http": _Pool, "https": _SecurePool}
    return pools
