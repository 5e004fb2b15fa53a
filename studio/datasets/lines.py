"""Records as JSON Lines in a temporary file, so that a version of any size takes little memory."""

from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, chain, islice
from tempfile import SpooledTemporaryFile

import orjson

from studio.datasets.change import Record
from studio.limits import MEGABYTE

_BLOCK_BYTES = MEGABYTE


class LineFile:
    """Lines that are written once, and then read any number of times, by one reader at a time."""

    def __init__(self, chunks: Iterable[bytes] = ()) -> None:
        self._file = SpooledTemporaryFile(_BLOCK_BYTES)  # noqa: SIM115 (see close)
        self.count = 0
        for chunk in chunks:
            self.write(chunk)

    def write(self, chunk: bytes) -> None:
        """Add whole lines."""
        self._file.write(chunk)
        self.count += chunk.count(b"\n")

    def __iter__(self) -> Iterator[bytes]:
        self._file.seek(0)
        yield from chain(self._file)  # Closing this generator must not close the file.

    def __getitem__(self, number: int) -> bytes:
        self._file.seek(self._offsets[number])
        return self._file.readline()

    def blocks(self) -> Iterator[bytes]:
        """Yield the content in large pieces, each of whole lines."""
        self._file.seek(0)
        while block := self._file.read(_BLOCK_BYTES):
            yield block + self._file.readline()

    def close(self) -> None:
        self._file.close()

    def __del__(self) -> None:
        self.close()

    @cached_property
    def _offsets(self) -> "array[int]":
        return array("q", accumulate(map(len, self), initial=0))


def line_of(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)


def first_records(lines: Iterable[bytes], count: int) -> list[Record]:
    return list(map(orjson.loads, islice(lines, count)))
