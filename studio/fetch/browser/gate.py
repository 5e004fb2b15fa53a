"""A SOCKS5 proxy on loopback, through which a browser makes every connection and so obeys the address policy.

Playwright's routes miss redirects, WebSockets and a name whose address changes; a proxy misses none of them. The gate
passes a connection on to the user's own proxy where one is set for its host.
"""

import asyncio
import socket
from asyncio import StreamReader, StreamWriter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from typing import TypeVar

from studio.fetch.addresses import Address, AddressPolicy, bracketed
from studio.fetch.errors import FetchError, status_error
from studio.fetch.transport.proxies import Proxy, ProxyRules
from studio.fetch.transport.sockets import connect_by_socks, connect_first, trusted_context

_NO_LOGIN = b"\x05\x00"
_GRANTED = b"\x05\x00\x00\x01" + bytes(6)
_REFUSED = b"\x05\x02\x00\x01" + bytes(6)
_CHUNK = 1 << 16
_CONNECTING = 64  # Connections being opened at once, so that hosts that never answer hold up no other.
_SCHEMES = {80: ("http",), 443: ("https",)}
Streams = tuple[StreamReader, StreamWriter]
T = TypeVar("T")


class Gate:
    def __init__(self, policy: AddressPolicy, proxies: ProxyRules, seconds: float) -> None:
        self._policy, self._proxies, self._seconds = policy, proxies, seconds
        self._threads = ThreadPoolExecutor(_CONNECTING, "gate")
        self._writers: set[StreamWriter] = set()
        self.faults: dict[str, FetchError] = {}  # By host; the browser itself learns only that the proxy said no.

    async def open(self) -> str:
        """Start listening, and return the gate's address."""
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        return f"socks5://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    def close(self) -> None:
        self._server.close()
        self._threads.shutdown(wait=False, cancel_futures=True)
        for writer in self._writers:
            writer.transport.abort()

    async def _serve(self, reader: StreamReader, writer: StreamWriter) -> None:
        self._writers.add(writer)
        with suppress(OSError, EOFError, ValueError, asyncio.LimitOverrunError, asyncio.CancelledError):
            await self._relay(reader, writer)
        self._writers.discard(writer)
        writer.close()

    async def _relay(self, reader: StreamReader, writer: StreamWriter) -> None:
        await reader.readexactly((await reader.readexactly(2))[1])
        writer.write(_NO_LOGIN)
        host = (await reader.readexactly((await reader.readexactly(5))[4])).decode()  # Chromium always sends a name.
        port = int.from_bytes(await reader.readexactly(2))
        try:
            far_reader, far_writer = await self._connect(host, port)
        except FetchError as error:
            self.faults[host] = error
            writer.write(_REFUSED)
            return
        writer.write(_GRANTED)
        await asyncio.gather(_copy(reader, far_writer), _copy(far_reader, writer))

    async def _connect(self, host: str, port: int) -> Streams:
        proxy = self._proxy_for(host, port)
        try:
            if proxy and not proxy.is_socks:
                await self._in_thread(self._policy.check_name, host, port)
                return await asyncio.wait_for(_tunnel(proxy, host, port), self._seconds)
            return await asyncio.open_connection(sock=await self._in_thread(self._open_socket, proxy, host, port))
        except OSError as error:
            party = "the proxy" if proxy else "the connection"
            raise FetchError(f"{party} failed: {error.strerror or 'it broke off'}", retryable=True) from None

    def _proxy_for(self, host: str, port: int) -> Proxy | None:
        """Return the user's proxy for a connection. Only the port hints at the scheme; in doubt, either counts."""
        schemes = _SCHEMES.get(port, ("https", "http"))
        proxies = (self._proxies.proxy_for(Address(scheme, host, port, "/")) for scheme in schemes)
        return next(filter(None, proxies), None)

    def _open_socket(self, proxy: Proxy | None, host: str, port: int) -> socket.socket:
        if proxy:
            self._policy.check_name(host, port)
            return connect_by_socks(proxy, host, port, self._seconds)
        ips = self._policy.resolve(host, port)
        return connect_first(ips, port, self._seconds, lambda: not self._server.is_serving())

    async def _in_thread(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)


async def _tunnel(proxy: Proxy, host: str, port: int) -> Streams:
    """Open a connection through an HTTP proxy."""
    context = trusted_context() if proxy.scheme == "https" else None
    reader, writer = await asyncio.open_connection(proxy.host, proxy.port, ssl=context)
    target = f"{bracketed(host)}:{port}"
    headers = "".join(f"{name}: {value}\r\n" for name, value in ({"Host": target} | proxy.headers).items())
    writer.write(f"CONNECT {target} HTTP/1.1\r\n{headers}\r\n".encode())
    status = int((await reader.readuntil(b"\r\n\r\n")).partition(b" ")[2][:3])
    if status == HTTPStatus.OK:
        return reader, writer
    writer.close()
    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        raise status_error(status)
    raise FetchError(f"the proxy failed: it answered {status}", retryable=True)


async def _copy(reader: StreamReader, writer: StreamWriter) -> None:
    try:
        with suppress(OSError):
            while chunk := await reader.read(_CHUNK):
                writer.write(chunk)
                await writer.drain()
    finally:
        writer.close()
