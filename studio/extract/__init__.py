"""Wrapper and page to records, with no I/O.

pages.py has the entry points. columns.py evaluates one property at a time over all its records: locating.py finds the
nodes, reading.py their texts, cleaning.py applies the steps and typed.py the type. status/ then says whether the page
is `ok`, `empty` or `unrecognised`. markup/ finds records by a marked-up sample in place of rules.
"""

from studio.extract.amounts import AmountReader
from studio.extract.locating import finder, locate
from studio.extract.pages import check, each_record, extract, extract_followed, followed_wrapper, trace
from studio.extract.sibling_ranges import SiblingRangeCopies
from studio.extract.status.endings import ends_properly, needs_script, stops_mid_list
from studio.extract.status.notices import says_no_results
from studio.extract.status.obstacles import find_obstacle, has_captcha
from studio.extract.status.recognition import ANY_PAGE
from studio.extract.status.result import FormatEvidence, Obstacle, Problem, Record, Result, Status
from studio.extract.status.stated_size import StatedSize, stated_size
from studio.extract.tracing import Sourced, SourcedRecord, unsourced
from studio.extract.transposed import paired
from studio.extract.undecided import decided, undecided_in

__all__ = [
    "ANY_PAGE",
    "AmountReader",
    "FormatEvidence",
    "Obstacle",
    "Problem",
    "Record",
    "Result",
    "SiblingRangeCopies",
    "Sourced",
    "SourcedRecord",
    "StatedSize",
    "Status",
    "check",
    "decided",
    "each_record",
    "ends_properly",
    "extract",
    "extract_followed",
    "find_obstacle",
    "finder",
    "followed_wrapper",
    "has_captcha",
    "locate",
    "needs_script",
    "paired",
    "says_no_results",
    "stated_size",
    "stops_mid_list",
    "trace",
    "undecided_in",
    "unsourced",
]
