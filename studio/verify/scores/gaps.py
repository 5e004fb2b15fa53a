"""Why some records of a list lack a value: the site has none for them, or the wrapper misses it."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

from studio import features
from studio.extract import Sourced, SourcedRecord, finder, trace
from studio.features import spread
from studio.model import Property, Wrapper
from studio.page import Element, Page, visible_text

_FEWEST_GAPS = 3
_FEWEST_VALUES = 2
_COMPARED_RECORDS = 30  # Of each kind.
_FEWER_TEXTS = 0.5  # Records with so many fewer texts like the value, on average, do not show it.


class Gaps(NamedTuple):
    """The names of the properties that records lack, by the cause."""

    missed: list[str] | None
    absent: list[str]
    undrawn: list[str]


def gaps_on(page: Page, wrapper: Wrapper) -> Gaps:
    """Compare the records that lack a value with those that have it, by how many texts of its pattern they show.

    <li><h3>Dune</h3><b class=price>$9.50</b>
    <li><h3>Emma</h3><b class=offer>$7.25</b>      missed
    <li><h3>Ulysses</h3><i>Sold out</i>            absent
    <li><h3>Walden</h3><b class=price></b>         undrawn, if every record is like this
    """
    records = [record for record in trace(wrapper, page).records if isinstance(record, SourcedRecord)]
    missed: list[str] = []
    gaps = Gaps(missed, [], [])
    for prop in wrapper.buckets[0].children:
        filled = spread([record for record in records if isinstance(record[prop.name], Sourced)], _COMPARED_RECORDS)
        lacking = spread([record for record in records if record[prop.name] is None], _COMPARED_RECORDS)
        is_shown_text = not (prop.attribute or prop.steps or prop.value_type in ("link", "image"))
        if is_shown_text and lacking and not filled and all(_has_empty_element(one, prop) for one in lacking):
            gaps.undrawn.append(prop.name)
        if not is_shown_text or len(filled) < _FEWEST_VALUES or len(lacking) < _FEWEST_GAPS:
            continue
        nodes = filter(None, (record[prop.name].node for record in filled))
        patterns = {features.character_pattern(visible_text(node)) for node in nodes}
        had, left = _texts_like(patterns, filled), _texts_like(patterns, lacking)
        if had:  # Otherwise the value is made of several texts, and the count says nothing.
            (missed if left > had - _FEWER_TEXTS else gaps.absent).append(prop.name)
    return gaps


def _has_empty_element(record: SourcedRecord, prop: Property) -> bool:
    cell = finder(prop).first(record.nodes[0]) if prop.expression and record.nodes else None
    return isinstance(cell, Element) and not cell.text.strip()


def _texts_like(patterns: set[str], records: Sequence[SourcedRecord]) -> float:
    """Return the mean number of a record's texts that have one of the patterns, less labels that most records share."""
    texts = [{text for node in record.nodes for text in node.stripped_strings} for record in records]
    counts = Counter(text for own in texts for text in own)
    varying = (text for text, count in counts.items() if 2 * count <= len(texts))
    telling = {text for text in varying if features.character_pattern(text) in patterns}
    return mean(len(own & telling) for own in texts)
