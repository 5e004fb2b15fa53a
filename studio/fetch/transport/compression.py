"""Decompressing a body piece by piece. Unlike urllib3's decoders, these notice a stream that has no end."""

import zlib
from collections.abc import Callable, Iterator

from studio.fetch.errors import FetchError
from studio.limits import MEGABYTE

CHUNK_BYTES = 64 * 1024
_MOST_CODINGS = 5
GZIP_MAGIC = b"\x1f\x8b"
Chunks = Iterator[bytes]


def decompressed(chunks: Chunks, content_encoding: str, limit: int) -> Chunks:
    """Yield the content of a body. Raises a FetchError if it is cut, damaged or larger than `limit` bytes.

    As in a browser, a coding that is not known, such as "utf-8", is passed over.
    """
    names = [name.strip() for name in content_encoding.lower().split(",")]
    decoders = [_DECODERS[name] for name in names if name in _DECODERS]
    if len(decoders) > _MOST_CODINGS:
        raise _damaged()
    for decoder in reversed(decoders):
        chunks = _unless_empty(decoder, _limited(chunks, limit))
    return _limited(chunks, limit)


def too_large(limit: int) -> FetchError:
    return FetchError(f"is larger than the limit of {limit / MEGABYTE:g} MB")


def _limited(chunks: Chunks, limit: int) -> Chunks:
    size = 0
    for chunk in filter(None, chunks):
        size += len(chunk)
        if size > limit:
            raise too_large(limit)
        yield chunk


def _unless_empty(decoder: Callable[[bytes, Chunks], Chunks], chunks: Chunks) -> Chunks:
    """Decode the chunks, if there are any: servers also name a coding for an empty file."""
    if first := next(chunks, b""):
        yield from decoder(first, chunks)


def _gzip(data: bytes, chunks: Chunks) -> Chunks:
    """Decode each member. As in a browser, other bytes after the last are passed over."""
    while True:
        stream = zlib.decompressobj(16 + zlib.MAX_WBITS)
        yield from _inflate(stream, data, chunks)
        data = stream.unused_data
        if len(data) < len(GZIP_MAGIC):
            data += next(chunks, b"")
        if not data.startswith(GZIP_MAGIC):
            return


def _deflate(data: bytes, chunks: Chunks) -> Chunks:
    """Decode a zlib stream, or the bare deflate stream that some servers send under this name."""
    has_header = data[0] & 0x0F == zlib.DEFLATED and int.from_bytes(data[:2]) % 31 == 0
    return _inflate(zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS), data, chunks)


def _inflate(stream: "zlib._Decompress", data: bytes, chunks: Chunks) -> Chunks:
    try:
        while True:
            yield (piece := stream.decompress(data, CHUNK_BYTES))
            if stream.eof:
                return
            data = stream.unconsumed_tail
            if not (data or piece):
                data = _more(chunks)
    except zlib.error:
        raise _damaged() from None


def _brotli(data: bytes, chunks: Chunks) -> Chunks:
    import brotli

    stream = brotli.Decompressor()
    try:
        while True:
            yield (piece := stream.process(data, output_buffer_limit=CHUNK_BYTES))
            if stream.is_finished():
                return
            data = b"" if piece else _more(chunks)
    except brotli.error:
        raise _damaged() from None


def _zstd(data: bytes, chunks: Chunks) -> Chunks:
    from studio.zstandard import zstd

    try:
        while data:
            frame = zstd.ZstdDecompressor()
            yield frame.decompress(data, CHUNK_BYTES)
            while not frame.eof:
                yield frame.decompress(_more(chunks) if frame.needs_input else b"", CHUNK_BYTES)
            data = frame.unused_data or next(chunks, b"")
    except zstd.ZstdError:
        raise _damaged() from None


def _more(chunks: Chunks) -> bytes:
    if chunk := next(chunks, b""):
        return chunk
    raise FetchError("the transfer was cut: its compressed body has no end", retryable=True)


def _damaged() -> FetchError:
    return FetchError("its compressed body is damaged")


_DECODERS = {"gzip": _gzip, "x-gzip": _gzip, "deflate": _deflate, "br": _brotli, "zstd": _zstd}
