"""What the columns of some records are to those records: the title, the title's link, the only date.

    <li><a href="/files/3ed3"><h3>Annual report</h3></a>    the title, and the title's link
        <time>4 May 2024</time>                             the only date
        <a href="/teams/7">Finance</a></li>

A redesign may change every class and the form of every value, but it seldom changes these.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from studio.learn import title_column

if TYPE_CHECKING:
    from studio.repair.candidates.columns import Candidate

_WELL_FILLED = 0.5  # The share of the records that have a value, from which a column counts.
_SAME_COLUMN = 0.5  # The share of a column's values that another has, from which they count as one.
_TITLE_RIVALS = 40  # The first columns of texts, among which the title is sought.


class Roles:
    """The roles among the columns of one set of records."""

    def __init__(self, columns: Sequence["Candidate"]) -> None:
        self._columns = [one for one in columns if len(one.texts) >= _WELL_FILLED * one.record_count]

    @cached_property
    def title(self) -> "Candidate | None":
        """The column that discovery would call the title, of those that join no others."""
        samples = {one.column_sample: one for one in self._texts[:_TITLE_RIVALS]}
        best = title_column(list(samples))
        return samples[best] if best else None

    @cached_property
    def title_links(self) -> set[str]:
        """The addresses of the links around or inside the titles."""
        elements = [places[0].element for places in self.title.places.values()] if self.title else []
        links = (element.closest("a[href]") or element.select_one("a[href]") for element in elements)
        return {(link.attr("href") or "").strip() for link in links if link is not None}

    @cached_property
    def longest(self) -> int:
        """The usual length of the longest text that is not the title, as a summary is."""
        return max((one.length for one in self._texts if not (self.title and _repeats(self.title, one))), default=0)

    def count(self, kind: str) -> int:
        """How many different columns of this kind there are."""
        return len(self._by_kind.get(kind, ()))

    def is_first(self, column: "Candidate") -> bool:
        """Whether no other column of its kind comes before it."""
        firsts = self._by_kind.get(column.kind, [])[:1]
        return any(_repeats(column, first) for first in firsts)

    @cached_property
    def _texts(self) -> list["Candidate"]:
        return [one for one in self._columns if one.sightings[0].shown and not one.joins_blocks]

    @cached_property
    def _by_kind(self) -> dict[str, list["Candidate"]]:
        found: dict[str, list[Candidate]] = defaultdict(list)
        parts = [part for one in self._texts if not one.kind for part in one.parts]
        for column in [*self._columns, *parts]:
            is_read = column.is_address or column.sightings[0].shown
            if not (is_read and column.kind) or (column.is_address and column.is_fixed):
                continue
            if not any(_repeats(column, known) for known in found[column.kind]):
                found[column.kind].append(column)
        return found


def _repeats(column: "Candidate", known: "Candidate") -> bool:
    """Whether most of the column's values are those of the known column, or a part of them."""
    same = sum(texts[0] in known.texts[at][0] for at, texts in column.texts.items() if at in known.texts)
    return same >= _SAME_COLUMN * len(column.texts)
