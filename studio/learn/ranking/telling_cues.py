"""The cue by which an example is known among the like facts of its record."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from studio.features import elements, short_text
from studio.learn.selectors.cues import Cue, cues_in, facts_around
from studio.learn.selectors.marks import tag_part
from studio.page import Element, Node, xpath_finder

_SIBLINGS, _RECORDS = 8, 20  # That are looked at.


class TellingCue(NamedTuple):
    cue: Cue
    height: int  # Of its fact, above the value.

    def is_at(self, value: Node, record: Node) -> bool:
        """Whether this value of another record has the cue too."""
        return any(
            map(xpath_finder(f"self::*[{self.cue.xpath}]").every, facts_around(value, record)[self.height :][:1])
        )


def telling_cue(value: Node, record: Node, others: Sequence[Node]) -> TellingCue | None:
    """Return a cue where a sibling has another of its kind, and where other records have it with other values.

    <li><img src="bed.svg"> 3</li> <li><img src="bath.svg"> 1</li>          a cue
    <li><img src="peru.svg"> Peru</li> <li><img src="mali.svg"> Mali</li>    data: it always comes with one value
    """
    for height, fact in enumerate(facts_around(value, record)):
        siblings = [
            one for one in islice(elements(fact.parent or ()), _SIBLINGS) if one.tag == fact.tag and one != fact
        ]
        own = cues_in(fact) if siblings else []
        theirs = {cue for sibling in siblings for cue in cues_in(sibling)} if own else set()
        kinds = {cue.kind for cue in theirs.difference(own)}
        for cue in own:
            if cue.kind in kinds and cue not in theirs and _comes_with_other_value(cue, fact, others):
                return TellingCue(cue, height)
    return None


def _comes_with_other_value(cue: Cue, fact: Element, others: Sequence[Node]) -> bool:
    finder, text = xpath_finder(f".//{tag_part(fact.tag).xpath}[{cue.xpath}]"), short_text(fact)
    innermost = (found[-1] for other in others[:_RECORDS] if (found := list(elements(finder.every(other)))))
    return any(short_text(one) != text for one in innermost)
