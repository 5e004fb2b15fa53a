"""The tests. Each scores a run from 0 to 100 against the baseline, or gives None where it has nothing to go by."""

from collections.abc import Callable
from statistics import median_high

from studio.errors import StudioError
from studio.features import layout_similarity
from studio.verify.run import Run, Score
from studio.verify.scores.baseline import Baseline
from studio.verify.scores.value_tests import fill, sameness, shape

Test = Callable[[Run, Baseline], Score | float | None]
ENTRY_POINTS = "studio.tests"
_SUSPECT_PAGING = 10  # The lowest score for lost pages that may be a list that has shrunk to exactly one.
_EVERY_RECORD = 0.98  # A property that is filled this often is expected in every record.


def recognised(run: Run, baseline: Baseline) -> Score:
    """The share of pages that the wrapper recognised, against the usual share."""
    lost, read, kind = _unrecognised(run)
    if not lost:
        return Score(100)
    usual = max((1 - before / (of or 1) for before, of, _ in map(_unrecognised, baseline.runs)), default=1)
    reason = f"{lost} of {read} {kind}s were not recognised" if read > 1 else f"the {kind} was not recognised"
    return Score(round(100 * (1 - lost / read) / (usual or 1)), reason)


def _unrecognised(run: Run) -> tuple[int, int, str]:
    """The pages not recognised, the pages read, and their kind: list pages or detail pages, whichever did worse."""
    missed, linked = run.pages.get("unrecognised", 0), run.followed.get("unrecognised", 0)
    followed = sum(run.followed.values()) - run.followed.get("failed", 0)
    kinds = [(missed - linked, run.read - followed, "page"), (linked, followed, "detail page")]
    return max(kinds, key=lambda kind: kind[0] / (kind[1] or 1))


def results(run: Run, baseline: Baseline) -> Score | None:
    """Whether there are records. A search may find nothing."""
    if run.count:
        return Score(100)
    expected = run.whole and not run.query.get("keywords") and any(earlier.count for earlier in baseline.same)
    return Score(0, "there are no records") if expected or run.pages.get("unrecognised") else None


def count(run: Run, baseline: Baseline) -> Score | None:
    """The number of records, against earlier runs of the same query."""
    usual = median_high(earlier.count for earlier in baseline.same) if baseline.same else 0
    if not (usual and run.whole and run.count):
        return None
    if run.count >= usual:
        return Score(100)
    return Score(round(100 * run.count / usual), f"the number of records fell from {usual} to {run.count}")


def paging(run: Run, baseline: Baseline) -> Score | None:
    """Whether a list that used to have further pages still leads to them. One that has only shrunk does."""
    paged = [earlier for earlier in baseline.same_lists(run) if earlier.depth > 1]
    if not (paged and run.whole and run.count) or run.page_limit == 1:
        return None
    depth, rows_per_page = median_high(one.depth for one in paged), min(one.count / one.depth for one in paged)
    if run.misses_next:
        return Score(0, "the first page has a next link that the wrapper no longer finds")
    if run.depth > 1 or run.count < rows_per_page:  # The next link works, or the only page is not full.
        return Score(100)
    return Score(max(round(100 / depth), _SUSPECT_PAGING), f"a list of {depth} pages ends after one full page")


def agreement(run: Run, baseline: Baseline) -> Score | None:
    """Whether the first page still shows, or states for machines, a value that the wrapper no longer gives."""
    if run.stranded is None:
        return None
    names = [name for name in run.stranded if name not in baseline.settings.ignore]
    if baseline.wrapper.buckets[0].many:  # An optional value's gaps may always have held something like it.
        usual = baseline.columns
        names = [name for name in names if name in usual and usual[name].filled >= _EVERY_RECORD * usual[name].records]
    return Score(0, f"the page still has a value for {names[0]!r}, which the wrapper misses") if names else Score(100)


def layout(run: Run, baseline: Baseline) -> Score | None:
    """How much of the first page's markup is as before. Alone, it shows no fault."""
    if not (run.layout and baseline.layouts and run.count):
        return None
    value = round(100 * max(layout_similarity(run.layout, earlier) for earlier in baseline.layouts))
    return Score(value, f"{100 - value}% of the page's markup is different" if value < 100 else "")


TESTS: dict[str, Test] = {
    test.__name__: test for test in (recognised, results, count, fill, shape, agreement, sameness, paging, layout)
}


def installed_test(name: str) -> Test:
    """A test that another package provides. Looking for these is slow, so only those in the settings are sought."""
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINTS, name=name):
        try:
            test: Test = entry.load()
        except Exception as error:
            raise StudioError(f"the test {name!r} cannot be loaded: {error!r}") from error
        return test
    raise StudioError(f"there is no test called {name!r}; the built-in ones are {', '.join(TESTS)}")


def scores_of(run: Run, baseline: Baseline) -> dict[str, Score]:
    """The run's scores by test; none if no page arrived."""
    if not run.read:
        return {}
    settings = baseline.settings
    names = dict.fromkeys([*TESTS, *settings.extra])
    found = {name: _scored(name, run, baseline) for name in names if name not in settings.off}
    return {name: score for name, score in found.items() if score is not None}


def _scored(name: str, run: Run, baseline: Baseline) -> Score | None:
    try:
        found = (TESTS.get(name) or installed_test(name))(run, baseline)
        if found is None:
            return None
        value, reason = found if isinstance(found, tuple) else (found, "")
        return Score(min(max(round(value), 0), 100), str(reason))
    except Exception as error:
        if name in TESTS:
            raise
        return Score(0, f"the test itself failed: {error}")  # A test that cannot run must not pass in silence.
