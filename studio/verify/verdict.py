"""The evaluator: from a wrapper's recent scores and its rules to a verdict."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from studio.errors import StudioError
from studio.verify.history.store import Store
from studio.verify.limits import RULE_RUNS
from studio.verify.rules import AlarmRule, Condition
from studio.verify.run import Run
from studio.verify.settings import Settings

State = Literal["healthy", "changed", "unreachable", "unknown"]
HEADLINES: dict[State, str] = {
    "healthy": "The wrapper is healthy",
    "changed": "The site has changed",
    "unreachable": "The site cannot be reached",
    "unknown": "There is no verdict yet",
}
_FAULTS = 3  # Runs in a row that meet an outage, before that is more than a passing fault.
_POOR = 50  # A run with a score under this is no baseline, whatever the rules say,
_CIRCUMSTANTIAL = ("layout", "sameness")  # unless it is one of these, which harmless changes lower too.


class Verdict(NamedTuple):
    state: State
    reasons: tuple[str, ...] = ()
    run: Run | None = None  # The latest that counted.

    @property
    def alarming(self) -> bool:
        return self.state in ("changed", "unreachable")

    @property
    def pages_to_check(self) -> int:
        """How many pages of a list a check must read to meet the trouble again."""
        return self.run.trouble_depth if self.run and self.state == "changed" else 1

    def __str__(self) -> str:
        return "\n  ".join([HEADLINES[self.state] + (":" if self.reasons else "."), *self.reasons])


def is_bad(run: Run, settings: Settings) -> bool:
    """Whether to keep this run out of the baseline: a rule would fire if more runs were like it."""
    poor = any(score.value < _POOR for test, score in run.scores.items() if test not in _CIRCUMSTANTIAL)
    suspect = any(all(condition.holds_in(run) for condition in rule) for rule in settings.rules)
    return poor or suspect or not (run.count and run.whole)


def verdict_of(store: Store, key: str, version: str | None = None) -> Verdict:
    """The verdict on one version of the wrapper's rules; by default, on the version that ran last."""
    return evaluate(latest_runs(store, key, version), store.settings(key))


def latest_runs(store: Store, key: str, version: str | None) -> list[Run]:
    runs = store.runs(key, 2 * RULE_RUNS, records=False)
    latest = next((run.version for run in runs if run.version.startswith(version or "")), None)
    return [run for run in runs if run.version == latest]


def evaluate(runs: Sequence[Run], settings: Settings) -> Verdict:
    """The verdict on runs that come newest first.

    Runs that show nothing, such as a search with no hits, are passed over. So is an outage, until it has lasted.
    """
    if not runs:
        return Verdict("unknown", ("the wrapper has not run with its present rules",))
    excused = {run.id for run in runs if run.looks_like_outage and not run.accepted and is_bad(run, settings)}
    outage = list(takewhile(lambda run: run.id in excused, runs))
    if len(outage) >= _FAULTS and not any(run.read for run in outage[:_FAULTS]):
        return Verdict("unreachable", (f"no page arrived in the last {len(outage)} runs",), runs[0])
    lasting = outage if len(outage) >= _FAULTS else []
    notes = ("the last run met what looks like an outage, so the next will look again",) if outage else ()
    others = [run for run in runs if run.id not in excused]
    telling = list(filter(_shows_something, (*lasting, *others)))
    if not telling:
        return Verdict("healthy" if others else "unknown", notes, runs[0])
    findings = _findings(settings, list(takewhile(lambda run: not run.accepted, telling)))
    if not findings:
        return Verdict("healthy", notes, telling[0])
    reasons = tuple(_reason(condition, run) for condition, run in findings)
    return Verdict("changed", reasons, max((run for _, run in findings), key=lambda run: run.time))


def _shows_something(run: Run) -> bool:
    return bool(run.count or "results" in run.scores or run.pages.get("unrecognised"))


def _findings(settings: Settings, runs: Sequence[Run]) -> list[tuple[Condition, Run]]:
    """Return, for each test, a condition of a rule that fires, with the latest run in which it holds."""
    found: dict[str, tuple[Condition, Run]] = {}
    for rule in settings.rules:
        tested = _testing(rule, runs)
        if all(condition.holds(tested) and condition.test not in settings.off for condition in rule):
            for condition in rule:
                found.setdefault(condition.test, (condition, tested[0]))
    return list(found.values())


def _testing(rule: AlarmRule, runs: Sequence[Run]) -> list[Run]:
    """Return the runs that put the rule to the test, since a run clears only what it tested.

    A run did not if it lacks a score that could have decided, or stopped before the page where the trouble begins.
    """
    tested: list[Run] = []
    for run in reversed(runs):
        scored = [condition for condition in rule if condition.test in run.scores]
        is_refuted = not all(condition.holds_in(run) for condition in scored)
        if is_refuted and tested and _stops_before_trouble(run, tested[0], rule):
            continue
        if is_refuted or len(scored) == len(rule):
            tested.insert(0, run)
    return tested


def _stops_before_trouble(run: Run, earlier: Run, rule: AlarmRule) -> bool:
    is_short = run.page_limit is not None and run.page_limit < earlier.trouble_depth
    return is_short and all(condition.holds_in(earlier) for condition in rule)


def _reason(condition: Condition, run: Run) -> str:
    value, why = run.scores[condition.test]
    return (why or f"the test {condition.test!r} gives {value} of 100") + condition.duration


def accept_as_normal(store: Store, key: str) -> None:
    """Make the latest run the baseline, where the site has changed and the wrapper is still right."""
    latest = verdict_of(store, key).run
    if not (latest and latest.count):
        raise StudioError("the latest run has no records, so it cannot be the baseline")
    store.restart_baseline(key, latest)
    store.withdraw_notices(key)
