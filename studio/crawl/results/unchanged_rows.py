"""For a quick run: the details that the last version has for list rows that have not changed."""

import threading
from collections.abc import Iterable, Sequence

import orjson

from studio import datasets
from studio.crawl.plan.job import Job
from studio.extract import Record
from studio.model import Property, as_list, own_properties
from studio.wording import counted, local_time


class UnchangedRows:
    """The visitor threads share it."""

    def __init__(self, job: Job, version: "datasets.Version", records: Iterable[Record]) -> None:
        self._listed, self._time = own_properties(job.wrapper), version.time
        self._lines = datasets.LineFile(map(datasets.line_of, records))
        sample = datasets.first_records(self._lines, datasets.SAMPLE_RECORDS)
        self._noise = version.noise | datasets.find_noise(version.bucket.children, [], sample)
        usable = ((number, line) for number, line in enumerate(self._lines) if not datasets.has_hidden_secret(line))
        self._numbers: dict[int, int | None] = {}
        for number, line in usable:
            key = self._key(orjson.loads(line))
            is_ambiguous = key in self._numbers
            self._numbers[key] = None if is_ambiguous else number
        self._lock, self.reused = threading.Lock(), 0

    def complete(self, row: Record) -> bool:
        """Give a list row its earlier details if it has not changed, and return whether it has not."""
        if (number := self._numbers.get(self._key(row))) is None:
            return False
        with self._lock:
            line = self._lines[number]
            self.reused += 1
        _fill(row, orjson.loads(line), self._listed)
        return True

    @property
    def note(self) -> str:
        rows = counted(self.reused, "unchanged row")
        return f"Quick run: the details of {rows} were not fetched, and are those of {local_time(self._time)}."

    def _key(self, record: Record) -> int:
        return hash(self._noise.fingerprint(_list_values(record, self._listed)))


def _list_values(record: Record, listed: Sequence[Property]) -> Record:
    values = {prop.name: as_list(record.get(prop.name)) for prop in listed}
    for prop in listed:
        if prop.children:
            values[prop.name] = [_list_values(inner, prop.children) for inner in values[prop.name] if inner]
    return values


def _fill(row: Record, earlier: Record, listed: Sequence[Property]) -> None:
    for prop in listed:
        if prop.children:
            inner_rows = (filter(None, as_list(record.get(prop.name))) for record in (row, earlier))
            for inner, before in zip(*inner_rows, strict=True):
                _fill(inner, before, prop.children)
    row.update({name: value for name, value in earlier.items() if name not in row})
