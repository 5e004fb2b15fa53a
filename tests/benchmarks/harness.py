"""What a benchmark is. `python -m tests.benchmarks` runs those in the files named bench_*.py."""

from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass

BENCHMARKS = {}


@dataclass(frozen=True)
class Benchmark:
    feature: str
    interface: str
    size: int
    unit: str
    peer: str | None
    rounds: int
    prepare: Callable


class Seconds(float):
    """A side that returns this has timed itself: the longest pause of the window, say, or a median."""


def benchmark(feature, interface, size, unit, peer=None, rounds=3):
    """Register a generator `(size, folder)` that sets up, yields the job, and tidies up.

    With `peer`, it yields two jobs: ours and the peer's. It runs in a process of its own, at `size` and at ten times it.
    """

    def register(function):
        key = f"{function.__module__.rpartition('.')[2]}:{function.__name__}"
        BENCHMARKS[key] = Benchmark(feature, interface, size, unit, peer, rounds, contextmanager(function))
        return function

    return register
