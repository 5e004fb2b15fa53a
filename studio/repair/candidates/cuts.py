"""Ways to cut one value from each text of a column, where a new design has put several into one."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from studio.cutting import proposed_separators, trimmers
from studio.values import DATE

RUNNING_NUMBER = re.compile(r"^\d{1,4}[.)]\s")
_TORN_FIGURE = re.compile(r"\d[/.:-]$")
_LONGEST = 200  # Characters of a text in which a date is sought.


def column_cuts(texts: Sequence[str]) -> Iterator[Callable[[str], str]]:
    """Yield functions that take off fixed words or a number, take what stands between separators, or take a date.

    Our price: $12    321A24 - Published    Updated on 4 May 2024 by Ada
    """
    if _date_in(texts[0]) == texts[0]:
        return  # Dates of one year end alike.
    for trim in trimmers(texts):
        start = texts[0].find(trim(texts[0]))
        if not _TORN_FIGURE.search(texts[0][:start]):  # Dates of one month start alike.
            yield trim
    separators = proposed_separators(texts)
    for at, end in enumerate((*separators, "")):
        if separators:
            yield partial(_between, separators[:at], end)
    if len(separators) > 1:
        yield partial(_between, separators[:1], "")
    if all(map(RUNNING_NUMBER.match, texts)):
        yield partial(RUNNING_NUMBER.sub, "")
    if _date_in(texts[0]):
        yield _date_in


def _between(before: Sequence[str], end: str, text: str) -> str:
    for separator in before:
        text = text.partition(separator)[2]
    return text.partition(end)[0] if end else text


def _date_in(text: str) -> str:
    found = DATE.search(text) if len(text) <= _LONGEST else None
    return found[0] if found else ""
