"""The rules by which scores become a verdict, such as `count < 50 for 3 and fill < 80`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from studio.errors import StudioError
from studio.verify.limits import RULE_RUNS
from studio.verify.run import Run

_CONDITION = re.compile(r"([a-z_][\w.-]*) ?< ?([0-9]{1,3})(?: for ([0-9]{1,4})(?: runs?)?)?")
_MEANINGS = {
    "recognised": "under {}% of the pages are recognised",
    "results": "a list that had records has none",
    "count": "there are under {}% of the usual number of records",
    "fill": "a column is filled under {}% as often as usual",
    "shape": "a column's values are under {}% like its usual ones",
    "agreement": "the page still shows a value that the wrapper misses",
    "sameness": "under {}% of a column's values are as in the last run",
    "paging": "a list leads to under {}% of its usual pages",
    "layout": "under {}% of the page's markup is as before",
}


class Condition(NamedTuple):
    """A test has scored under a limit in each of the latest so many runs."""

    test: str
    under: int
    runs: int = 1

    def holds_in(self, run: Run) -> bool:
        return self.test in run.scores and run.scores[self.test].value < self.under

    def holds(self, latest: Sequence[Run]) -> bool:
        return len(latest) >= self.runs and all(map(self.holds_in, latest[: self.runs]))

    @property
    def duration(self) -> str:
        """The words that say for how many runs it must hold."""
        return f" in {self.runs} runs in a row" if self.runs > 1 else ""

    @property
    def meaning(self) -> str:
        """The condition in plain words."""
        return _MEANINGS.get(self.test, f"the test {self.test!r} gives under {{}}").format(self.under) + self.duration


AlarmRule = tuple[Condition, ...]  # It fires where all of them hold.


def rule_sentences(text: str) -> list[str]:
    """Return each of the rules in a text as a sentence."""
    clauses = (", and ".join(condition.meaning for condition in rule) for rule in parse_rules(text))
    return [f"{clause[0].upper()}{clause[1:]}." for clause in clauses]


def parse_rules(text: str) -> tuple[AlarmRule, ...]:
    """The rules in a text, which semicolons, new lines or `or` keep apart."""
    lines = [" ".join(line.split()) for line in re.split(r"[;\r\n]|\bor\b", text.lower())]
    return tuple(tuple(map(_condition, line.split(" and "))) for line in lines if line)


def _condition(text: str) -> Condition:
    found = _CONDITION.fullmatch(text)
    if not found:
        raise StudioError(f"{text[:60]!r} is no condition; write one like 'fill < 80' or 'count < 50 for 3'")
    condition = Condition(found[1], int(found[2]), int(found[3] or 1))
    if not 0 < condition.under <= 100:
        raise StudioError(f"{text!r}: the limit must be from 1 to 100")
    if not 0 < condition.runs <= RULE_RUNS:
        raise StudioError(f"{text!r}: a rule looks back over 1 to {RULE_RUNS} runs")
    return condition
