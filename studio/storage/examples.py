"""The readable examples of saved wrappers, in the data folder.

A property's examples are filed under a digest of its masks, so they are found again wherever the file is moved or
copied. Corrections and repair work without them, so a data folder that cannot be used is no error.
"""

import hashlib
import json
import os
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from studio.errors import StudioError
from studio.files import data_folder
from studio.model import Property, Wrapper, decode, encode, every_property, map_properties
from studio.sql import Connection
from studio.storage import limits

FILE = "examples.sqlite"
_TABLE = "CREATE TABLE IF NOT EXISTS examples (key TEXT PRIMARY KEY, content TEXT NOT NULL, saved REAL NOT NULL)"
_BEYOND_LIMIT = (
    "DELETE FROM examples WHERE key IN (SELECT key FROM "
    "(SELECT key, sum(length(content)) OVER (ORDER BY saved DESC, key) AS total FROM examples) WHERE total > ?)"
)


class _ExampleConnection(Connection):
    pragmas = ("secure_delete = ON", "synchronous = NORMAL")
    busy_seconds = 10


def keep_examples(wrapper: Wrapper, public: Wrapper) -> None:
    """Store what `public`, the same wrapper with masks, no longer shows."""
    rows = list(_rows(wrapper, public))
    if not (rows and _is_on()):
        return
    with suppress(StudioError), closing(_ExampleConnection(_path())) as database, database.transaction("examples"):
        database.rows(_TABLE)
        database.with_rows("INSERT OR REPLACE INTO examples VALUES {rows}", rows)
        database.rows(_BEYOND_LIMIT, limits.EXAMPLE_BYTES)


def with_examples(wrapper: Wrapper) -> Wrapper:
    """The wrapper with its readable examples in the place of its masks, where this computer has them."""
    if not (any(prop.memory or prop.grammar for prop in every_property(wrapper.buckets)) and _is_on()):
        return wrapper
    with suppress(StudioError):
        if _path().exists():
            with closing(_ExampleConnection(_path())) as database:
                return replace(wrapper, buckets=map_properties(wrapper.buckets, lambda one: _recalled(one, database)))
    return wrapper


def _rows(wrapper: Wrapper, public: Wrapper) -> Iterator[tuple[str, str, float]]:
    for readable, masked in zip(every_property(wrapper.buckets), every_property(public.buckets), strict=True):
        if (content := _content(readable)) != _content(masked):
            yield _key(masked), content, time.time()


def _recalled(prop: Property, database: Connection) -> Property:
    for (content,) in database.rows("SELECT content FROM examples WHERE key = ?", _key(prop)):
        kept = decode(Property, json.loads(content), FILE)
        return replace(prop, memory=kept.memory, grammar=kept.grammar)
    return prop


def _content(prop: Property) -> str:
    """The parts of a property that hold examples, as JSON."""
    parts = Property(name=prop.name, memory=prop.memory, grammar=prop.grammar)
    return json.dumps(encode(parts))


def _key(masked: Property) -> str:
    return hashlib.sha256(f"{masked.expression}\n{_content(masked)}".encode(errors="replace")).hexdigest()


def _path() -> Path:
    return data_folder() / FILE


def _is_on() -> bool:
    return os.environ.get("STUDIO_EXAMPLES", "").lower() not in ("off", "0", "no", "false")
