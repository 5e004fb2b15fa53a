"""From an observed run to its scores and the verdict."""

import json

from studio.model import Wrapper
from studio.verify.history.rows import from_row
from studio.verify.history.store import Store
from studio.verify.run import Run
from studio.verify.scores.baseline import Baseline
from studio.verify.scores.run_tests import scores_of
from studio.verify.settings import Settings
from studio.verify.verdict import Verdict, evaluate, is_bad, latest_runs, verdict_of

_DAY = 86400


def score(store: Store, key: str, wrapper: Wrapper, observed: str) -> Verdict | None:
    """Score and store an observed run. One that is delivered twice is kept once; one with bad input is not kept."""
    settings = store.settings(key)
    if not settings.keep_days:
        return None
    run = _scored(store, key, wrapper, observed, settings)
    if run.had_bad_input and not store.good_runs(key, run.version, run.query):  # These keywords have never worked.
        return verdict_of(store, key, run.version)
    store.add(key, run._replace(bad=is_bad(run, settings), expires=run.time + settings.keep_days * _DAY))
    verdict = evaluate(latest_runs(store, key, run.version), settings)
    if verdict.state == "healthy":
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
    baseline = Baseline(wrapper, *earlier, settings)
    if any(name in baseline.columns and baseline.columns[name].filled for name in run.undrawn):
        run = run._replace(excuses={"outage": 1, **run.excuses})
    return run._replace(scores=scores_of(run, baseline))
