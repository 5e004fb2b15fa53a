"""The cue by which an example is known among the like facts of its record."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from studio.features import elements, holds, semantic_classes, spread
from studio.learn.selectors.cues import Cue, content_of, cues_in, facts_around, is_only_child
from studio.learn.selectors.marks import tag_part
from studio.page import Element, Node, xpath_finder

_SIBLINGS, _RECORDS = 8, 12  # That are looked at.
_COMMON = 0.25  # The share of the records in which a cue must stand.


class TellingCue(NamedTuple):
    cue: Cue
    height: int  # Of its fact, above the value.

    def is_at(self, value: Node, record: Node) -> bool:
        """Whether this value of another record has the cue too."""
        facts = facts_around(value, record)
        return self.height < len(facts) and bool(xpath_finder(f"self::*[{self.cue.xpath}]").every(facts[self.height]))


def telling_cue(value: Node, record: Node, others: Sequence[Node]) -> TellingCue | None:
    """Return a cue that other records have with other values, and that somewhere tells a fact from its sibling.

    <li><img src="bed.svg"> 3</li> <li><img src="bath.svg"> 1</li>          a cue
    <li><img src="peru.svg"> Peru</li> <li><img src="mali.svg"> Mali</li>    data: it always comes with one value
    """
    sample = spread(others, _RECORDS)
    for height, fact in enumerate(facts_around(value, record)):
        if fact.tag == "td" or not (is_only_child(fact) or _like_siblings(fact)):  # A cell is known by its column.
            continue
        for cue in cues_in(fact):
            alike = _facts_with(cue, fact.tag, sample)
            if not _is_data(fact, alike, len(sample)) and any(_tells_from_sibling(cue, one) for one in (fact, *alike)):
                return TellingCue(cue, height)
    return None


def _facts_with(cue: Cue, tag: str, records: Sequence[Node]) -> list[Element]:
    """Return each record's innermost element with this tag and cue."""
    step = tag_part(tag).xpath
    if cue.xpath.startswith(".//"):  # Going up from the cue is far quicker than seeking it under each element.
        owner = "/.." if cue.xpath.startswith(".//*/@") else ""
        finder = xpath_finder(f"{cue.xpath}{owner}/ancestor::{step}[1]")
    else:
        finder = xpath_finder(f".//{step}[{cue.xpath}]")
    lasts = ((record, last) for record in records for last in elements(finder.every(record)[-1:]))
    return [fact for record, fact in lasts if not holds(fact, record)]


def _is_data(fact: Element, alike: Sequence[Element], records: int) -> bool:
    """Whether the cue of these facts is rare, always comes with one value, or moves among as many siblings.

    <p>Leeds <b>2</b></p> <p>Hull <b>0</b></p>
    <p>York <b>1</b></p> <p>Leeds <b>3</b></p>        "Leeds" is no label
    """
    if len(alike) < _COMMON * records or all(content_of(one) == content_of(fact) for one in alike):
        return True
    groups = {one: list(islice(elements(one.parent or ()), _SIBLINGS)) for one in (fact, *alike)}
    places = {group.index(one) for one, group in groups.items() if one in group}
    return len(set(map(len, groups.values()))) == 1 and len(places) > 1 and len(alike) > 1


def _tells_from_sibling(cue: Cue, fact: Element) -> bool:
    """Whether a like sibling has another cue of this kind, and none has this one."""
    theirs = {other for sibling in _like_siblings(fact) for other in cues_in(sibling)}
    return cue not in theirs and any(other.kind == cue.kind for other in theirs.difference(cues_in(fact)))


def _like_siblings(fact: Element) -> list[Element]:
    """Return the near siblings that neither their tag nor a class tells from the fact."""
    near = (one for one in islice(elements(fact.parent or ()), _SIBLINGS) if one.tag == fact.tag and one != fact)
    return [one for one in near if semantic_classes(one) == semantic_classes(fact)]
