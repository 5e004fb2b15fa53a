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
_FAULTS = 3  # Runs in a row in which no page arrives, before that is more than a passing fault.
_POOR = 50  # A run with a score under this is no baseline, whatever the rules say,
_CIRCUMSTANTIAL = ("layout", "sameness")  # unless it is one of these, which harmless changes lower too.


class Verdict(NamedTuple):
    state: State
    reasons: tuple[str, ...] = ()
    run: Run | None = None  # The latest that counted.

    @property
    def alarming(self) -> bool:
        return self.state in ("changed", "unreachable")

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

    Runs that show nothing, such as a network fault or a search with no hits, are passed over.
    """
    if not runs:
        return Verdict("unknown", ("the wrapper has not run with its present rules",))
    faults = len(list(takewhile(lambda run: not run.read, runs)))
    if faults >= _FAULTS:
        return Verdict("unreachable", (f"no page arrived in the last {faults} runs",), runs[0])
    notes = ("no page arrived in the last run, which is taken for a passing fault",) if faults else ()
    telling = [run for run in runs if run.count or "results" in run.scores or run.pages.get("unrecognised")]
    if not telling:
        return Verdict("unknown" if faults == len(runs) else "healthy", notes, runs[0])
    reasons = _reasons(settings.rules, list(takewhile(lambda run: not run.accepted, telling)))
    return Verdict("changed" if reasons else "healthy", reasons or notes, telling[0])


def _reasons(rules: Sequence[AlarmRule], runs: Sequence[Run]) -> tuple[str, ...]:
    fired = [condition for rule in rules if all(condition.holds(runs) for condition in rule) for condition in rule]
    by_test = {condition.test: condition for condition in reversed(fired)}
    return tuple(_reason(by_test[test], run) for run in runs[:1] for test in run.scores if test in by_test)


def _reason(condition: Condition, run: Run) -> str:
    value, why = run.scores[condition.test]
    running = f" in {condition.runs} runs running" if condition.runs > 1 else ""
    figures = f"{condition.test} scored {value}, under {condition.under}{running}"
    return f"{why} ({figures})" if why else figures


def accept_as_normal(store: Store, key: str) -> None:
    """Make the latest run the baseline, where the site has changed and the wrapper is still right."""
    latest = verdict_of(store, key).run
    if not (latest and latest.count):
        raise StudioError("the latest run has no records, so it cannot be the baseline")
    store.restart_baseline(key, latest)
    store.withdraw_notices(key)
