"""Wrapper and page to records, with no I/O.

pages.py has the entry points. columns.py evaluates one property at a time over all its records: locating.py finds the
nodes, reading.py their texts, cleaning.py applies the steps and typed.py the type. status/ then says whether the page
is `ok`, `empty` or `unrecognised`. markup/ finds records by a marked-up sample in place of rules.
"""

from studio.extract.amounts import AmountReader
from studio.extract.cleaning import clean
from studio.extract.columns import Evaluator, has_fallback, is_empty_list
from studio.extract.json_paths import json_text, json_types, json_values, parse_json
from studio.extract.layouts import other_layouts
from studio.extract.locating import OUTWARD, Locator, finder, locate
from studio.extract.machine_dates import machine_date
from studio.extract.pages import check, each_record, extract, extract_followed, followed_wrapper, trace
from studio.extract.reading import joined, read, reads_text
from studio.extract.sibling_ranges import SiblingRangeCopies
from studio.extract.status.endings import ends_properly, leaves_last_row_open, needs_script, stops_mid_list
from studio.extract.status.notices import says_no_results
from studio.extract.status.obstacles import find_obstacle, has_captcha
from studio.extract.status.pagers import PAGER_NAME
from studio.extract.status.recognition import ANY_PAGE
from studio.extract.status.result import DRIFTING, FormatEvidence, Obstacle, Problem, Record, Result, Status
from studio.extract.status.stated_size import StatedSize, stated_size
from studio.extract.tracing import Sourced, SourcedRecord, unsourced
from studio.extract.transposed import paired
from studio.extract.undecided import decided, undecided_in
from studio.extract.widgets.kinds import Widget, WidgetKind, whole_widget, widget_of, widgets_in

__all__ = [
    "ANY_PAGE",
    "DRIFTING",
    "OUTWARD",
    "PAGER_NAME",
    "AmountReader",
    "Evaluator",
    "FormatEvidence",
    "Locator",
    "Obstacle",
    "Problem",
    "Record",
    "Result",
    "SiblingRangeCopies",
    "Sourced",
    "SourcedRecord",
    "StatedSize",
    "Status",
    "Widget",
    "WidgetKind",
    "check",
    "clean",
    "decided",
    "each_record",
    "ends_properly",
    "extract",
    "extract_followed",
    "find_obstacle",
    "finder",
    "followed_wrapper",
    "has_captcha",
    "has_fallback",
    "is_empty_list",
    "joined",
    "json_text",
    "json_types",
    "json_values",
    "leaves_last_row_open",
    "locate",
    "machine_date",
    "needs_script",
    "other_layouts",
    "paired",
    "parse_json",
    "read",
    "reads_text",
    "says_no_results",
    "stated_size",
    "stops_mid_list",
    "trace",
    "undecided_in",
    "unsourced",
    "whole_widget",
    "widget_of",
    "widgets_in",
]
