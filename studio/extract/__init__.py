"""Wrapper and page to records, with no I/O."""

from studio.extract.locating import finder, locate
from studio.extract.pages import check, each_record, extract, extract_followed, trace
from studio.extract.result import Problem, Record, Result, Status
from studio.extract.tracing import Sourced, SourcedRecord, unsourced

__all__ = [
    "Problem",
    "Record",
    "Result",
    "Sourced",
    "SourcedRecord",
    "Status",
    "check",
    "each_record",
    "extract",
    "extract_followed",
    "finder",
    "locate",
    "trace",
    "unsourced",
]
