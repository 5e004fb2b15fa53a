"""Notices when a site has changed.

1. A `Recorder` samples a run's pages and records, and sums them up as a `Run` (recording.py, columns.py).
2. Each test scores the run from 0 to 100 against a baseline: the recent good runs, or else the wrapper's fingerprints
   (judging.py, scores/).
3. The `Store` keeps the run with its scores (history/).
4. The user's rules, such as `count < 50 for 3`, turn the latest scores into a `Verdict` (rules.py, verdict.py).
"""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.verify.columns import items_of
    from studio.verify.history.store import Store
    from studio.verify.judging import judge, score
    from studio.verify.limits import HISTORY_RUNS
    from studio.verify.recording import Recorder, key_of, version_of
    from studio.verify.rules import rule_sentences
    from studio.verify.run import Run, Score
    from studio.verify.scores.run_tests import TESTS
    from studio.verify.settings import ALL, DEFAULTS, HELP
    from studio.verify.verdict import HEADLINES, Verdict, accept_as_normal, verdict_of
else:
    __getattr__ = lazy_names(__name__)

__all__ = [
    "ALL",
    "DEFAULTS",
    "HEADLINES",
    "HELP",
    "HISTORY_RUNS",
    "TESTS",
    "Recorder",
    "Run",
    "Score",
    "Store",
    "Verdict",
    "accept_as_normal",
    "items_of",
    "judge",
    "key_of",
    "rule_sentences",
    "score",
    "verdict_of",
    "version_of",
]
