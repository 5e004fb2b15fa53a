"""A run to and from its row in the history."""

import json
from collections.abc import Mapping, Sequence
from typing import Any
from zlib import crc32

from studio.extract import Record
from studio.verify.columns import Column
from studio.verify.limits import QUERY_CHARACTERS, RUN_BYTES
from studio.verify.run import Run, Score

FIELDS = "id, time, expires, version, query, standing, summary"
_SUMMARY = [name for name in Run._fields if name not in (*FIELDS.split(", "), "scores", "bad", "accepted", "records")]


def query_text(query: Mapping[str, Any]) -> str:
    """The query as JSON that is equal for equal queries. What was not asked for is left out."""
    text = json.dumps({name: value for name, value in query.items() if value}, sort_keys=True, default=str)
    if len(text) <= QUERY_CHARACTERS:
        return text
    cut = {"digest": crc32(text.encode()), "keywords": "…" if query.get("keywords") else ""}
    return query_text(cut | {"start": text[: QUERY_CHARACTERS // 4]})


def to_row(run: Run) -> tuple[Any, ...]:
    """The values of FIELDS, then the records and the size."""
    query, records = query_text(run.query), _records_text(run.records)
    summary = json.dumps({name: getattr(run, name) for name in _SUMMARY})
    size = len(query) + len(summary) + len(records)
    return run.id, run.time, run.expires, run.version, query, "bad" if run.bad else "good", summary, records, size


def from_row(row: Sequence[Any], scores: Mapping[str, Score]) -> Run:
    name, time, expires, version, query, standing, summary, records = row
    known = json.loads(summary)
    known["columns"] = {name: Column.from_json(column) for name, column in known["columns"].items()}
    known |= {
        "scores": scores,
        "bad": standing == "bad",
        "accepted": standing == "accepted",
        "records": json.loads(records),
    }
    return Run(name, time, expires, version, json.loads(query), **known)


def _records_text(records: Sequence[Record]) -> str:
    text = json.dumps(records, default=str)
    while len(text) > RUN_BYTES:
        records = records[: len(records) * RUN_BYTES // len(text)]
        text = json.dumps(records, default=str)
    return text
