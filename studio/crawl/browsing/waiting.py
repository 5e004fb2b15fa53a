"""When a page that scripts build is ready to be read."""

import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from studio.crawl.browsing.limits import LONGEST_SECONDS
from studio.extract import Result
from studio.fetch import Tab, View


class Patience(NamedTuple):
    """The seconds for which a result must have stayed the same."""

    idle: float  # With no request under way.
    loading: float  # With requests under way, which on some pages never end.


_COMPLETE = Patience(0.08, 3.0)
_WITH_GAPS = Patience(0.6, 8.0)  # A property that no record has may yet be filled in.
_EMPTY = Patience(1.5, 8.0)


def polls(seconds: float) -> Iterator[float]:
    """Yield the time so far, at once and then ever less often. The last is at least `seconds`."""
    start, seconds = time.monotonic(), min(seconds, LONGEST_SECONDS)
    while True:
        yield (spent := time.monotonic() - start)
        if spent >= seconds:
            return
        time.sleep(min(0.04 + spent / 10, 0.25))


def read_when_ready(
    tab: Tab,
    read: Callable[[View], Result],
    seconds: float,
    wanted: Callable[[Result], bool] = lambda result: True,
    hopeless: Callable[[View], bool] = lambda view: False,
) -> tuple[View, Result]:
    """The page once it is recognised, `wanted` and at rest; else as it is after `seconds` with nothing loading."""
    view, began = tab.look(), time.monotonic()
    result, steady = read(view), began
    idle = began
    for _ in polls(LONGEST_SECONDS):
        now = time.monotonic()
        if loading := tab.is_loading():
            idle = now
        if now > began + 0.02 and (latest := tab.look()) is not view:
            view, before, result = latest, result, read(latest)
            steady = steady if (result.status, result.buckets) == (before.status, before.buckets) else now
        if result.status != "unrecognised" and wanted(result):
            patience = _patience(result)
            if now - max(steady, idle) >= patience.idle or now - steady >= patience.loading:
                break
        elif (now - began >= seconds and now - idle >= min(seconds, 0.3)) or (not loading and hopeless(view)):
            break
        if now - began >= seconds + _WITH_GAPS.loading:  # It never comes to rest.
            break
    return view, result


def _patience(result: Result) -> Patience:
    """How long a result of this kind must stay the same."""
    if result.status == "empty":
        return _EMPTY
    return _WITH_GAPS if _has_blank_column(result.records) else _COMPLETE


def _has_blank_column(records: list[dict[str, Any]]) -> bool:
    return any(all(record.get(name) in (None, []) for record in records) for name in records[0])
