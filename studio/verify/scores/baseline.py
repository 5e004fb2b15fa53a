"""What is normal for a wrapper: its recent good runs, and what it remembers of its sample pages."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from studio.model import Wrapper
from studio.verify.columns import Column, remembered_columns
from studio.verify.run import PAGE_LIMITS, Run
from studio.verify.settings import Settings

RECENT = 10  # Good runs that make the baseline.


class Baseline:
    """What a test compares a run with. Runs are newest first, and come without their records."""

    def __init__(self, wrapper: Wrapper, runs: Sequence[Run], same: Sequence[Run], settings: Settings) -> None:
        self.wrapper = wrapper
        self.runs = runs
        self.same = same  # The good runs of the same query.
        self.settings = settings
        self.columns = self._columns()
        self.layouts = [run.layout for run in (*runs, *same) if run.layout]
        memory = wrapper.buckets[0].memory if wrapper.buckets else None
        if memory and memory.traits and memory.traits.layout:
            self.layouts += memory.traits.layout.split()

    def same_lists(self, run: Run) -> list[Run]:
        """Return the good runs that read the same lists as this one, whatever their limits of pages."""
        earlier = {one.id: one for one in (*self.same, *self.runs)}.values()
        return [one for one in earlier if _without_limits(one.query) == _without_limits(run.query)]

    def _columns(self) -> Mapping[str, Column]:
        found = defaultdict(list)
        for run in self.runs:
            for name, column in run.columns.items():
                found[name].append(column)
        remembered = dict(remembered_columns(self.wrapper.buckets[0], found)) if self.wrapper.buckets else {}
        return remembered | {name: Column.merged(columns) for name, columns in found.items()}


def _without_limits(query: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in query.items() if name not in PAGE_LIMITS}
