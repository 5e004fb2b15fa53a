"""Pages that a site may later call unchanged, kept so that it need not send them again."""

import threading
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from studio.errors import StudioError
from studio.fetch.limits import CACHE_BYTES, CACHE_SECONDS
from studio.files import data_folder
from studio.limits import MEGABYTE
from studio.sql import Connection

if TYPE_CHECKING:
    from studio.zstandard import zstd

_TABLE = """CREATE TABLE IF NOT EXISTS responses (
    address TEXT, request TEXT, used REAL NOT NULL, bytes INTEGER NOT NULL, etag TEXT, modified TEXT,
    content_type TEXT NOT NULL, dictionary TEXT, body BLOB NOT NULL, PRIMARY KEY (address, request))"""
_INDEX = "CREATE INDEX IF NOT EXISTS responses_by_use ON responses (used, bytes, dictionary)"
_EVICT_PAGES = """DELETE FROM responses WHERE address != '' AND (used < ? OR rowid IN (SELECT rowid FROM
    (SELECT rowid, sum(bytes) OVER (ORDER BY used DESC) AS total FROM responses) WHERE total > ?))"""
_EVICT_DICTIONARIES = """DELETE FROM responses WHERE address = ''
    AND request NOT IN (SELECT dictionary FROM responses WHERE dictionary IS NOT NULL)"""
_DICTIONARY_PAGE = 4  # Which of a run's pages is its dictionary. The first few are often unlike the rest.
_DICTIONARY_SIZES = range(1000, 4 * MEGABYTE)
_DICTIONARY_START = b" "  # So that no page can begin with the magic number of a structured dictionary.
_KEPT_SHARE = 0.8  # Of the bound, at a run's start. The rest is room for its new pages.
_ROW_BYTES = 300  # What a page takes besides its body.
_BATCH_BYTES = MEGABYTE  # Pages are written together, since a transaction costs more than a small page.
_TOUCH_SECONDS = 86400  # A page's time of use is written at most so often.
CacheKey = tuple[str, str]  # Digests of the address, and of the headers that were sent.


class CachedPage(NamedTuple):
    etag: str | None
    modified: str | None
    content_type: str
    body: bytes

    @property
    def conditions(self) -> dict[str, str]:
        """The headers that ask for the page only if it has changed."""
        headers = {"If-None-Match": self.etag, "If-Modified-Since": self.modified}
        return {name: value for name, value in headers.items() if value}


class _Row(NamedTuple):
    address: str
    request: str
    used: float
    size: int
    etag: str | None
    modified: str | None
    content_type: str
    dictionary: str | None
    body: bytes


class _CacheConnection(Connection):
    # Large blocks take a body in fewer system calls. Their size must come first in a new file.
    pragmas = ("page_size = 16384", "auto_vacuum = FULL", "journal_mode = WAL", "synchronous = NORMAL")
    busy_seconds = 2


class ResponseCache:
    """A page is filed under every header that was sent for it, so no other login or session finds it.

    It serves later runs, and only when the site answers 304. A cache that cannot be read or written is an empty one.
    `scope` keeps apart those who share a file, such as a server's users.

    A site's pages are mostly its template, so one of them is the compression dictionary for the rest of the run. It is
    filed like a page, under no address and its own digest, and stays as long as a page needs it.
    """

    def __init__(self, path: Path, scope: str = "") -> None:
        self._database, self._scope = _CacheConnection(path), scope
        self._room: float | None = None  # Until the file is opened, which most sites never need.
        self._unwritten: list[_Row] = []
        self._unwritten_bytes = 0
        self._pages_put = 0
        self._dictionary: _Row | None = None  # This run's. Its `request` is its digest.
        self._dictionaries: dict[str, zstd.ZstdDict] = {}
        self._lock = threading.RLock()
        self._has_earlier_pages = path.exists() and self._room_left() < CACHE_BYTES

    @classmethod
    def local(cls) -> "ResponseCache | None":
        """Return this computer's cache; None if it has no data folder."""
        with suppress(StudioError):
            return cls(data_folder() / "responses.sqlite")
        return None

    def key(self, url: str, headers: Mapping[str, str]) -> CacheKey:
        sent = sorted((name, value) for name, value in headers.items() if name != "Referer")
        return _digest(url), _digest(ascii([self._scope, url, sent]))

    def get(self, key: CacheKey) -> CachedPage | None:
        if not self._has_earlier_pages:
            return None
        from studio.zstandard import zstd

        where, now = "WHERE address = ? AND request = ?", time.time()
        with suppress(StudioError, zstd.ZstdError):
            query = f"SELECT used, etag, modified, content_type, dictionary, body FROM responses {where}"
            for used, etag, modified, content_type, digest, body in self._database.rows(query, *key):
                dictionary = self._stored_dictionary(digest) if digest else None
                if digest and not dictionary:
                    return None
                if now - used > _TOUCH_SECONDS:
                    self._database.rows(f"UPDATE responses SET used = ? {where}", now, *key)
                return CachedPage(etag, modified, content_type, zstd.decompress(body, dictionary))
        return None

    def put(self, key: CacheKey, headers: Mapping[str, str], body: bytes) -> None:
        """Keep a response if it has a validator, may be stored, and there is room."""
        etag, modified = headers.get("ETag"), _reliable_date(headers)
        if not (etag or modified) or not _may_store(headers) or self._room_left() <= 0:
            return
        row = self._row(key, CachedPage(etag, modified, headers.get("Content-Type", ""), body))
        with self._lock:
            self._add(row)
            self._pages_put += 1
            if self._pages_put >= _DICTIONARY_PAGE and not self._dictionary and len(body) in _DICTIONARY_SIZES:
                self._start_dictionary(body)

    def forget(self, urls: Iterable[str]) -> None:
        """Drop pages that came cut or wrong, which the site might otherwise call unchanged for ever."""
        addresses = [[_digest(url)] for url in urls]
        if addresses and self._room is not None:
            self._write()
            with suppress(StudioError):
                self._database.with_rows("DELETE FROM responses WHERE address IN ({rows})", addresses)

    def close(self) -> None:
        self._write()
        self._database.close()

    def _row(self, key: CacheKey, page: CachedPage) -> _Row:
        from studio.zstandard import zstd

        digest = self._dictionary.request if self._dictionary else None
        if digest:  # Lower levels find little in a dictionary, and so are slower.
            packed = zstd.compress(page.body, 3, zstd_dict=self._dictionaries[digest].as_digested_dict)
        else:
            packed = zstd.compress(page.body, 1)
        size = len(packed) + _ROW_BYTES
        return _Row(*key, time.time(), size, page.etag, page.modified, page.content_type, digest, packed)

    def _add(self, row: _Row) -> None:
        self._room = self._room_left() - row.size
        if self._room >= 0:
            self._unwritten.append(row)
            self._unwritten_bytes += row.size
        if self._unwritten_bytes >= _BATCH_BYTES:
            self._write()

    def _start_dictionary(self, body: bytes) -> None:
        digest = sha256(body).hexdigest()
        self._dictionaries[digest] = _as_dictionary(body)  # First, since other threads compress without the lock.
        self._dictionary = self._row(("", digest), CachedPage(None, None, "", body))
        self._room = self._room_left() - self._dictionary.size

    def _stored_dictionary(self, digest: str) -> "zstd.ZstdDict | None":
        if digest not in self._dictionaries and (page := self.get(("", digest))):
            self._dictionaries[digest] = _as_dictionary(page.body)
        return self._dictionaries.get(digest)

    def _write(self) -> None:
        with self._lock, suppress(StudioError):
            rows, self._unwritten, self._unwritten_bytes = self._unwritten, [], 0
            self._database.with_rows("INSERT OR REPLACE INTO responses VALUES {rows}", rows)
            if self._dictionary and any(row.dictionary for row in rows):  # Another run may have evicted it.
                self._database.with_rows("INSERT OR IGNORE INTO responses VALUES {rows}", [self._dictionary])

    def _room_left(self) -> float:
        """Return the bytes that may still be added. The first call opens the file."""
        if self._room is None:
            self._room = self._open()
        return self._room

    def _open(self) -> float:
        """Drop the pages that were used longest ago, and return the bytes that may be added."""
        with suppress(StudioError):
            self._database.rows(_TABLE)
            self._database.rows(_INDEX)
            self._database.rows(_EVICT_PAGES, time.time() - CACHE_SECONDS, _KEPT_SHARE * CACHE_BYTES)
            self._database.rows(_EVICT_DICTIONARIES)
            return CACHE_BYTES - float(self._database.rows("SELECT total(bytes) FROM responses")[0][0])
        return 0.0


def _as_dictionary(body: bytes) -> "zstd.ZstdDict":
    from studio.zstandard import zstd

    return zstd.ZstdDict(_DICTIONARY_START + body, is_raw=True)


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:32]


def _reliable_date(headers: Mapping[str, str]) -> str | None:
    """Return Last-Modified, unless it is the second of the response, within which the page may change again."""
    modified = headers.get("Last-Modified")
    return None if modified == headers.get("Date") else modified


def _may_store(headers: Mapping[str, str]) -> bool:
    """A 304 need not repeat a cookie or a Refresh, so a page that has one is always fetched whole."""
    varies = headers.get("Vary", "").lower()
    is_forbidden = "no-store" in headers.get("Cache-Control", "").lower() or "*" in varies or "referer" in varies
    return not (is_forbidden or "Set-Cookie" in headers or "Refresh" in headers)
