"""What a column of values looks like, in a few numbers that other records of the same kind share."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from studio.values import CURRENCY_SIGNS

_CURRENCIES = frozenset(CURRENCY_SIGNS)
_READ = 200  # Characters of a value; the rest shows nothing new.


class Measure(NamedTuple):
    more: str  # How to say that it has risen.
    less: str
    noise: float  # How far one value is from the next, where too few have been seen to tell.
    drift: float  # How far the mean of a whole column moves with new content.


MEASURES = (
    Measure("are much longer", "are much shorter", 0.55, 0.35),
    Measure("hold more digits", "hold fewer digits", 0.18, 0.08),
    Measure("hold more letters", "hold fewer letters", 0.18, 0.09),
    Measure("look like addresses", "no longer look like addresses", 0.2, 0.16),
    Measure("hold a currency sign", "have lost their currency sign", 0.25, 0.16),
    Measure("start with a digit", "no longer start with a digit", 0.4, 0.2),
    Measure("have more capitals", "have fewer capitals", 0.35, 0.17),
    Measure("end like sentences", "no longer end like sentences", 0.4, 0.2),
)


def measure(text: str) -> tuple[float, ...]:
    """One number for each of MEASURES."""
    head, words = text[:_READ], text[:_READ].split() or [""]
    size = sum(map(len, words)) or 1
    return (
        math.log2(min(len(text), _READ) + 3),
        sum(map(str.isdigit, head)) / size,
        sum(map(str.isalpha, head)) / size,
        len(words) == 1 and (head.startswith(("/", "www.")) or "://" in head or ("/" in head and "." in head)),
        not _CURRENCIES.isdisjoint(words[0] + words[-1]),
        head[:1].isdigit(),
        sum(word[:1].isupper() for word in words) / len(words),
        text.endswith((".", "!", "。", "…")),
    )


class ColumnShape(NamedTuple):
    """The mean and variance of each measure, over `size` values."""

    size: int
    means: Sequence[float]
    variances: Sequence[float]

    @classmethod
    def of(cls, texts: Sequence[str]) -> "ColumnShape":
        columns, size = list(zip(*map(measure, texts), strict=True)), len(texts)
        means = [sum(column) / size for column in columns]
        squares = [sum(value * value for value in column) / size for column in columns]
        return cls._of_moments(size, means, squares)

    @classmethod
    def merged(cls, shapes: Sequence["ColumnShape"]) -> "ColumnShape":
        shapes = [shape for shape in shapes if shape.size]
        size, places = sum(shape.size for shape in shapes), range(len(MEASURES) if shapes else 0)
        means = [sum(s.size * s.means[at] for s in shapes) / size for at in places]
        squares = [sum(s.size * (s.variances[at] + s.means[at] ** 2) for s in shapes) / size for at in places]
        return cls._of_moments(size, means, squares)

    @classmethod
    def _of_moments(cls, size: int, means: list[float], squares: list[float]) -> "ColumnShape":
        variances = [round(max(square - mean**2, 0), 4) for mean, square in zip(means, squares, strict=True)]
        return cls(size, [round(mean, 4) for mean in means], variances)

    def shifts(self, usual: "ColumnShape") -> list[float]:
        """How far each measure has moved from the usual, in standard deviations of what new content would do."""
        chance = 1 / self.size + 1 / usual.size
        return [
            (self.means[at] - usual.means[at])
            / math.sqrt(one.drift**2 + usual.variances[at] / 4 + (usual.variances[at] + one.noise**2) * chance)
            for at, one in enumerate(MEASURES)
        ]

    def distance(self, usual: "ColumnShape") -> float:
        return math.hypot(*self.shifts(usual))
