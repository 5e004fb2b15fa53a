"""A SOCKS5 proxy on loopback, through which a browser makes every connection and so obeys the address policy.

Playwright's routes miss redirects, WebSockets and a name whose address changes; a proxy misses none of them.
"""

import asyncio
from asyncio import StreamReader, StreamWriter
from contextlib import suppress

from studio.fetch.addresses import AddressPolicy
from studio.fetch.errors import FetchError

_NO_LOGIN = b"\x05\x00"
_GRANTED = b"\x05\x00\x00\x01" + bytes(6)
_REFUSED = b"\x05\x02\x00\x01" + bytes(6)
_CHUNK = 1 << 16


class Gate:
    def __init__(self, policy: AddressPolicy) -> None:
        self._policy = policy
        self._writers: set[StreamWriter] = set()
        self.faults: dict[str, FetchError] = {}  # By host; the browser itself learns only that the proxy said no.

    async def open(self) -> str:
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        return f"socks5://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    def close(self) -> None:
        self._server.close()
        for writer in self._writers:
            writer.transport.abort()

    async def _serve(self, reader: StreamReader, writer: StreamWriter) -> None:
        self._writers.add(writer)
        with suppress(OSError, EOFError, ValueError, asyncio.CancelledError):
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

    async def _connect(self, host: str, port: int) -> tuple[StreamReader, StreamWriter]:
        cause = None
        for ip in await asyncio.to_thread(self._policy.resolve, host, port):
            try:
                return await asyncio.open_connection(ip, port)
            except OSError as error:
                cause = "it was refused" if isinstance(error, ConnectionRefusedError) else error.strerror
        raise FetchError(f"the connection failed: {cause}", passing=True)


async def _copy(reader: StreamReader, writer: StreamWriter) -> None:
    try:
        with suppress(OSError):
            while chunk := await reader.read(_CHUNK):
                writer.write(chunk)
                await writer.drain()
    finally:
        writer.close()
