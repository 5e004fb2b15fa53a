"""Takes in a run page by page, in bounded memory, then stores and scores it."""

import json
import os
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit
from zlib import crc32

from studio.errors import PageError, StudioError
from studio.extract import Record
from studio.features import layout_of
from studio.model import Property, Wrapper, encode, walk
from studio.page import Page
from studio.verify.columns import columns_of
from studio.verify.history.rows import from_row, to_row
from studio.verify.history.store import Store
from studio.verify.limits import RUN_RECORDS
from studio.verify.run import Run
from studio.verify.scores.baseline import Baseline
from studio.verify.scores.missed_values import missed_values
from studio.verify.scores.run_tests import scores_of
from studio.verify.settings import Settings
from studio.verify.verdict import Verdict, evaluate, is_bad, latest_runs

_DAY = 86400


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
    bucket = wrapper.buckets[:1]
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
    ) -> None:
        """Take in one page. Where `records` are only some of its records, `count` says how many it had."""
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
        """Score and store the run, unless verification is off. With the user's own store, a change is notified."""
        observed = self.observed(complete)
        if not observed:
            return None
        history, key = store or Store(), key or key_of(self._wrapper)
        verdict = score(history, key, self._wrapper, observed)
        return _notified(history, key, verdict) if verdict and verdict.alarming and not store else verdict

    def observed(self, complete: bool = True) -> str | None:
        """The run as JSON, for `score`, which may be on another machine."""
        if not (self._on and self._pages):
            return None
        page, buckets, raw = self._page, self._wrapper.buckets, bool(self._query.get("raw"))
        try:
            layout = layout_of(page) if page else ""
        except PageError:  # The run has reported it.
            page, layout = None, ""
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
            stranded=missed_values(buckets[0], self._first, page) if buckets and page and self._first else None,
            columns=dict(columns_of(buckets[0], self._sample, raw)) if buckets else {},
            scores={},
            records=self._sample,
        )
        return json.dumps(to_row(run)[:-1])


def score(store: Store, key: str, wrapper: Wrapper, observed: str) -> Verdict | None:
    """Score and store an observed run. A run that is delivered twice is kept once."""
    settings = store.settings(key)
    if not settings.keep_days:
        return None
    run = _scored(store, key, wrapper, observed, settings)
    store.add(key, run._replace(bad=is_bad(run, settings), expires=run.time + settings.keep_days * _DAY))
    verdict = evaluate(latest_runs(store, key, run.version), settings)
    if verdict.state == "healthy" and (settings.email or settings.webhook):
        store.withdraw_notices(key)
    return verdict


def judge(store: Store, key: str, wrapper: Wrapper, observed: str) -> Verdict | None:
    """Return the verdict that `score` would give, and store nothing. None where the run itself shows nothing."""
    settings = store.settings(key)
    if not settings.keep_days:
        return None
    run = _scored(store, key, wrapper, observed, settings)
    verdict = evaluate([run, *latest_runs(store, key, run.version)], settings)
    return verdict if verdict.run is run else None


def _scored(store: Store, key: str, wrapper: Wrapper, observed: str, settings: Settings) -> Run:
    run = from_row(json.loads(observed), {})
    earlier = store.good_runs(key, run.version), store.good_runs(key, run.version, run.query)
    return run._replace(scores=scores_of(run, Baseline(wrapper, *earlier, settings)))


def _notified(store: Store, key: str, verdict: Verdict) -> Verdict:
    from studio.verify.notifying import notify

    try:
        notify(store, key, verdict)
    except StudioError as error:
        return verdict._replace(reasons=(*verdict.reasons, str(error)))
    return verdict
