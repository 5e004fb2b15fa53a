"""Gathers a run's records on disk while it goes, to become a version if it ends complete."""

import json
import time
from collections.abc import Collection, Iterable, Sequence
from hashlib import sha256
from io import BytesIO
from typing import Any

from studio.datasets.change import Record
from studio.datasets.history.store import DatasetStore
from studio.datasets.history.version import Version
from studio.datasets.identity import Identity
from studio.datasets.layout import Layout
from studio.datasets.lines import LineFile, line_of
from studio.datasets.noise import Noise
from studio.model import file_name

_HIDDEN = b"***"


def has_hidden_secret(line: bytes) -> bool:
    return b"=" + _HIDDEN in line or b"/" + _HIDDEN in line


class Recording:
    """One run of the dataset that `owner` and `query` name. Where its records repeat `secrets`, `***` is stored."""

    def __init__(
        self, store: DatasetStore, owner: str, query: dict[str, Any], layout: Layout, secrets: Collection[str] = ()
    ) -> None:
        self._store, self._owner, self._query, self.layout = store, owner, query, layout
        self._dataset = sha256(json.dumps(query, sort_keys=True).encode()).hexdigest()[:16]
        self._lines, self._digest = LineFile(), sha256()
        self._secrets = [f"{mark}{secret}".encode() for secret in secrets for mark in "=/"]
        self.drifting: set[str] = set()  # The dates that were read from ages, and so move with the time of the run.

    def previous(self) -> Version | None:
        """Return the dataset's latest version."""
        return next(iter(self._store.versions(self._owner, self._dataset, limit=1)), None)

    def add(self, records: Iterable[Record]) -> None:
        lines = BytesIO()  # Not joined from a list: orjson gives each line 4 kB.
        lines.writelines(map(line_of, records))
        self._write(lines.getvalue())

    def add_lines(self, lines: bytes) -> None:
        """Add records that are JSON Lines already, with their names spelt as in result files."""
        for name in self.layout.rules:
            if name != file_name(name):
                for mark in "{,":  # A quote inside a text is escaped, so these can only start a name.
                    lines = lines.replace(f'{mark}"{file_name(name)}":'.encode(), f'{mark}"{name}":'.encode())
        self._write(lines)

    def commit(self, identity: Sequence[str] | None = None, **facts: Any) -> Version | None:
        """Store the version, and return it; None if the owner keeps no history. `facts` are fields of `Version`."""
        version = Version(
            owner=self._owner,
            dataset=self._dataset,
            query=self._query,
            records=self._lines.count,
            digest=self._digest.hexdigest(),
            layout=self.layout,
            noise=Noise(ignored=frozenset(self.drifting)),
            identity=Identity(tuple(identity), is_chosen=True) if identity else None,
            **{"time": time.time(), **facts},
        )
        return self._store.add(version, self._lines)

    def _write(self, lines: bytes) -> None:
        for secret in self._secrets:
            lines = lines.replace(secret, secret[:1] + _HIDDEN)
        self._lines.write(lines)
        self._digest.update(lines)
