"""Scores over time, as the points of a small chart for each test."""

from collections.abc import Sequence
from typing import NamedTuple

from studio.verify import Run, Score

LEFT, RIGHT, TOP, BOTTOM = 30, 290, 8, 78  # The plot, in a view box of 300 by 86.


class Point(NamedTuple):
    x: float
    y: float
    score: Score
    time: float


def charts_of(runs: Sequence[Run]) -> dict[str, list[Point]]:
    """`runs` are newest first. They are spaced evenly, and a run has the same place in every chart."""
    charts: dict[str, list[Point]] = {}
    step = (RIGHT - LEFT) / max(len(runs) - 1, 1)
    for age, run in enumerate(runs):
        for test, score in run.scores.items():
            point = Point(round(RIGHT - age * step, 1), BOTTOM - (BOTTOM - TOP) * score.value / 100, score, run.time)
            charts.setdefault(test, []).insert(0, point)
    return charts
