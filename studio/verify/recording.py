"""Takes in a run page by page, in bounded memory, and sums it up."""

import json
import os
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit
from zlib import crc32

from studio.errors import PageError
from studio.extract import Record, finder
from studio.features import layout_of
from studio.model import Property, Wrapper, encode, on_route, walk
from studio.page import Page
from studio.verify.columns import Column, columns_of
from studio.verify.history.rows import to_row
from studio.verify.history.store import Store
from studio.verify.judging import score
from studio.verify.limits import RUN_RECORDS
from studio.verify.run import Run
from studio.verify.scores.gaps import Gaps, gaps_on
from studio.verify.scores.missed_values import missed_values
from studio.verify.verdict import Verdict


def key_of(wrapper: Wrapper) -> str:
    """The name of a wrapper's history on this computer. Editing or repairing its rules does not change it."""
    addresses = (*wrapper.start, *([wrapper.search.url] if wrapper.search else []), *wrapper.samples)
    try:
        host = urlsplit(addresses[0]).hostname if addresses else None
    except ValueError:
        host = None
    return f"{wrapper.name} ({host})" if host else wrapper.name


def version_of(wrapper: Wrapper) -> str:
    """A digest of the first bucket's rules, so that an edit is not blamed on the site.

    The part for detail pages comes last, since a run may take those rules from another wrapper.
    """
    bucket = on_route(wrapper).buckets[:1]
    details = [_rules(one) for _, prop in walk(bucket) for one in prop.follow]
    groups = filter(None, ([_rules(one) for one in bucket], details))
    return "".join(f"{crc32(ascii(encode(group)).encode()):08x}" for group in groups)


def _rules(prop: Property) -> Property:
    return replace(prop, memory=None, signs=None, follow=(), clue=False, children=tuple(map(_rules, prop.children)))


class Recorder:
    """Samples one run. `query` is what the run was asked for; runs with equal ones are expected to be alike."""

    def __init__(self, wrapper: Wrapper, query: Mapping[str, Any]) -> None:
        self._wrapper, self._query = wrapper, query
        self._pages: Counter[str] = Counter()
        self._followed: Counter[str] = Counter()
        self._sample: list[Record] = []
        self._stride = 1  # One record in so many is sampled.
        self._skip = self._count = self._depth = self._problems = 0
        self._addresses: dict[bool, str] = {}  # Of the first page that was unrecognised, and the first that was not.
        self._page: Page | None = None
        self._first: Record | None = None  # The first record of the first page.
        self._excuses: Counter[str] = Counter()
        self._trouble_depth: int | None = None
        self._on = os.environ.get("STUDIO_VERIFY", "").lower() not in ("off", "0", "no", "false")

    def add(
        self,
        status: str,
        records: Sequence[Record] = (),
        *,
        count: int | None = None,
        url: str | None = None,
        depth: int = 1,
        problems: int = 0,
        followed: bool = False,
        excuse: str | None = None,
        lost_columns: bool = False,
    ) -> None:
        """Take in one page. Where `records` are only some of its records, `count` says how many it had.

        `excuse` is "outage" or "input" where the page's trouble need not be a change of the site.
        """
        if excuse:
            self._excuses[excuse] += 1
        if status == "unrecognised" or lost_columns:
            self._trouble_depth = min(depth, self._trouble_depth or depth)
        if records and not self._pages:
            self._first = records[0]
        self._pages[status] += 1
        self._problems += problems
        if url and not followed and status in ("ok", "unrecognised"):
            self._addresses.setdefault(status == "unrecognised", url)
        if followed:
            self._followed[status] += 1
        else:
            self._depth = max(self._depth, depth)
            self._take(records, len(records) if count is None else count)

    def _take(self, records: Sequence[Record], count: int) -> None:
        self._count += count
        if self._skip < count and records:
            start = self._skip if count == len(records) else self._skip % len(records)
            self._sample += records[start :: self._stride]
            self._skip = (self._skip - count) % self._stride
        else:
            self._skip = max(self._skip - count, 0)
        while len(self._sample) > RUN_RECORDS:
            self._sample, self._stride = self._sample[::2], self._stride * 2

    def see(self, page: Page) -> None:
        """Note the run's first page, whose markup tells a redesign from new content."""
        self._page = self._page or page

    def finish(self, store: Store | None = None, *, key: str | None = None, complete: bool = True) -> Verdict | None:
        """Score and store the run, unless verification is off."""
        observed = self.observed(complete)
        if not observed:
            return None
        return score(store or Store(), key or key_of(self._wrapper), self._wrapper, observed)

    def observed(self, complete: bool = True) -> str | None:
        """The run as JSON, for `score`, which may be on another machine."""
        if not (self._on and self._pages):
            return None
        page, buckets, raw = self._page, self._wrapper.buckets, bool(self._query.get("raw"))
        try:
            layout = layout_of(page) if page else ""
        except PageError:  # The run has reported it.
            page, layout = None, ""
        columns = dict(columns_of(buckets[0], self._sample, raw)) if buckets else {}
        gaps = self._gaps(page, columns)
        run = Run(
            id=os.urandom(12).hex(),
            time=time.time(),
            expires=0,
            version=version_of(self._wrapper),
            query=self._query,
            pages=dict(self._pages),
            followed=dict(self._followed),
            count=self._count,
            depth=self._depth,
            problems=self._problems,
            complete=complete,
            suspect=self._addresses.get(True) or self._addresses.get(False),
            layout=layout,
            stranded=gaps.missed,
            absent=gaps.absent,
            undrawn=gaps.undrawn,
            excuses=dict(self._excuses),
            trouble_depth=self._trouble_depth or 1,
            misses_next=self._misses_next(page) if page else False,
            columns=columns,
            scores={},
            records=self._sample,
        )
        return json.dumps(to_row(run)[:-1])

    def _gaps(self, page: Page | None, columns: Mapping[str, Column]) -> Gaps:
        """Return the properties that the first page's records lack, by the cause."""
        if not (page and self._wrapper.buckets and self._first):
            return Gaps(None, [], [])
        bucket = self._wrapper.buckets[0]
        if not bucket.many:
            return Gaps(missed_values(bucket, self._first, page), [], [])
        has_gaps = any(column.filled < column.records for column in columns.values() if not column.followed)
        return gaps_on(page, self._wrapper) if has_gaps else Gaps([], [], [])

    def _misses_next(self, page: Page) -> bool:
        """Return whether paging ended at the first page, where the rule fails and another next link would serve."""
        rule = self._wrapper.next
        if self._depth > 1 or not (rule and rule.kind == "single" and page.url) or finder(rule).first(page.document):
            return False
        from studio.discover import next_link, scripted_next

        return bool(next_link(page) or scripted_next(page))
