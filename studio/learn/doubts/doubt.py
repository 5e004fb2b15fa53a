"""One doubt about a wrapper, and its wording."""

from dataclasses import dataclass
from enum import Enum
from textwrap import shorten

from studio.learn.doubts.weights import SIGNS
from studio.model import Trail
from studio.page import Element, Page

_QUOTED = 50  # Characters.


class Sign(Enum):
    """What suggests that the wrapper is wrong. The value is the question that settles it."""

    MISSED_RECORD = "“{record}” looks like the rows, but is left out. Is it a row too?"
    ODD_RECORD = "“{record}” lacks most of what the other rows have. Is it a row?"
    CROWDED_RECORD = "“{record}” seems to hold several rows of its own, as an advert does. Is it a row?"
    MISSED_VALUE = "“{column}” is empty in the row “{record}”. Is it “{other}”?"
    ODD_VALUE = "“{value}” in the row “{record}” is unlike the rest of “{column}”. Does it belong there?"
    SECOND_VALUE = "In the row “{record}”, “{column}” is “{value}”. Should it be “{other}”?"
    RIVAL_VALUE = "In the row “{record}”, “{column}” is “{value}”, but “{other}” fits the examples too. Take that?"
    CUT_VALUE = "In the row “{record}”, “{column}” is cut to “{value}”. Should it be “{other}”?"

    @property
    def weight(self) -> float:
        return SIGNS[self.name.lower()]

    @property
    def is_collected(self) -> bool:
        """Whether the wrapper gives the thing in question now, so that "no" is the answer that changes it."""
        return self in (Sign.ODD_RECORD, Sign.CROWDED_RECORD, Sign.ODD_VALUE)


@dataclass(frozen=True)
class Doubt:
    """A record on which two readings of the examples differ."""

    sign: Sign
    trail: Trail  # The container or the column.
    page: Page
    node: Element  # What the question is about: including or excluding it is the other reading.
    record: str  # The record's text.
    value: str = ""  # What the column gives there,
    other: str = ""  # and what it could give.
    in_examples: tuple[Element, ...] = ()  # Where the other reading finds the examples' values, if elsewhere.

    @property
    def question(self) -> str:
        record, value, other = map(_quoted, (self.record, self.value, self.other))
        return self.sign.value.format(record=record, column=self.trail[-1], value=value, other=other)

    @property
    def warning(self) -> str:
        """The question, for those who answer by giving examples."""
        if self.sign is Sign.ODD_RECORD:
            return f"{self.question} If not, make a column that it lacks a key."
        if self.sign is Sign.CROWDED_RECORD:
            return f"{self.question} If not, leave it out in the window."
        return f"{self.question} To settle it, give that row as one more example."


def _quoted(text: str) -> str:
    return shorten(text, _QUOTED, placeholder="…") if " " in text[:_QUOTED] else text[:_QUOTED]
