"""Opening a TCP connection: to whichever of a host's addresses answers first, or through a SOCKS proxy."""

import errno
import os
import selectors
import socket
import ssl
import time
from collections.abc import Callable, Sequence
from functools import cache
from typing import cast

from studio.fetch.errors import FetchError, proxy_login_error
from studio.fetch.transport.proxies import Proxy

_HEAD_START_SECONDS = 0.25  # That each address has over the next, as RFC 8305 advises.
_UNDER_WAY = (0, errno.EINPROGRESS, errno.EWOULDBLOCK)


def connect_first(ips: Sequence[str], port: int, seconds: float, is_stopped: Callable[[], bool]) -> socket.socket:
    """Return a connection to the first address that accepts one. Raises an OSError if none does.

    An address that drops packets never fails, so the next is tried beside it ("Happy Eyeballs").
    """
    waiting, deadline = list(ips), time.monotonic() + seconds
    with _Attempts() as attempts:
        while waiting or attempts.get_map():
            if is_stopped() or time.monotonic() > deadline:
                raise TimeoutError(errno.ETIMEDOUT, "it timed out")
            if waiting and not attempts.start(waiting.pop(0), port):
                continue
            if winner := attempts.wait(_HEAD_START_SECONDS):
                winner.settimeout(seconds)
                return winner
        raise attempts.error


def connect_by_socks(proxy: Proxy, host: str, port: int, seconds: float) -> socket.socket:
    """Return a connection to the host through a SOCKS proxy."""
    import socks

    try:
        connection: socket.socket = socks.create_connection(
            (host, port),
            seconds,
            proxy_type=socks.SOCKS5 if proxy.scheme == "socks5" else socks.SOCKS4,
            proxy_addr=proxy.host,
            proxy_port=proxy.port,
            proxy_rdns=proxy.scheme != "socks4",
            proxy_username=proxy.username or None,
            proxy_password=proxy.password or None,
            socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        )
    except OSError as error:
        cause = getattr(error, "socket_err", None) or error
        if isinstance(cause, socks.SOCKS5AuthError):
            raise proxy_login_error("SOCKS") from None
        raise FetchError(f"the proxy failed: {cause.strerror or cause}", retryable=True) from None
    return connection


@cache
def trusted_context() -> ssl.SSLContext:
    """Return the shared TLS settings: the system's authorities, and certifi's for a Python that finds none."""
    import certifi

    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


class _Attempts(selectors.DefaultSelector):
    """The connections that are being opened. Closing ends them."""

    error = OSError("the host has no address")  # Of the last one that failed.

    def start(self, ip: str, port: int) -> bool:
        """Begin to connect, and return whether that is under way."""
        try:
            sock = socket.socket(socket.AF_INET6 if ":" in ip else socket.AF_INET)
        except OSError as error:  # This computer has no IPv6.
            self.error = error
            return False
        sock.setblocking(False)
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if (code := sock.connect_ex((ip, port))) not in _UNDER_WAY:
            self._fail(sock, code)
            return False
        self.register(sock, selectors.EVENT_WRITE)
        return True

    def wait(self, seconds: float) -> socket.socket | None:
        """Return a connection that opens in this time. Returns None early if one fails."""
        for key, _ in self.select(seconds):
            sock = cast(socket.socket, self.unregister(key.fileobj).fileobj)
            if not (code := sock.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR)):
                return sock
            self._fail(sock, code)
        return None

    def close(self) -> None:
        for key in self.get_map().values():
            cast(socket.socket, key.fileobj).close()
        super().close()

    def _fail(self, sock: socket.socket, code: int) -> None:
        sock.close()
        self.error = OSError(code, os.strerror(code))
