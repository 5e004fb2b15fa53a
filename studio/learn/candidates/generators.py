"""Which generators of selectors apply to a source. A new kind of selector is added here."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from studio.features import EMPHASIS, elements, holds
from studio.learn.candidates.sources import Source
from studio.learn.locations import ValueLocation
from studio.learn.ranking.rule_tester import RuleTester
from studio.learn.selectors.anchors import anchored_selectors, direct_selectors, first_block_selectors, page_selectors
from studio.learn.selectors.cues import cue_selectors
from studio.learn.selectors.labels import label_selectors, own_text_selectors
from studio.learn.selectors.marks import attribute_part, marks_of
from studio.learn.selectors.parallel_lists import parallel_selectors
from studio.learn.selectors.paths import steps_to
from studio.learn.selectors.risk import feature
from studio.learn.selectors.selector import Selector
from studio.learn.selectors.shared_values import carried_heading_selectors, outside_selectors
from studio.learn.selectors.tables import column_selectors, heading_selectors
from studio.learn.selectors.text_ranges import every_text_selector, text_range_selectors
from studio.model import Property
from studio.page import Element, Node
from studio.segment import partner_of

_PARENTS = 5  # Selectors for the parent of a text node or a range.


class Generator(NamedTuple):
    kind: str  # Its name in `LEAST_COSTS`.
    selectors: Callable[[], Iterable[Selector]]


def generators_for(tester: RuleTester, context: Node, source: Source, name: str) -> list[Generator]:
    """Return the generators of selectors that lead from the record or page `context` to the source."""
    location, many = source.location, source.readings.many
    if location.json and not location.attribute:
        generators = [Generator("script", partial(_script_selectors, location.element))]
    elif location.element == context:
        generators = [Generator("record", partial(_record_itself, location))]
    elif holds(context, location.element):
        generators = _inside_record(tester, context, location, name, many)
    else:
        generators = _outside_record(tester, context, location.element, many)
    if location.is_whole:
        return generators
    return [Generator("text_range", partial(_text_ranges, tester, context, source, generators, name))]


def _inside_record(
    tester: RuleTester, context: Node, location: ValueLocation, name: str, many: bool
) -> list[Generator]:
    steps, in_record = steps_to(location.element, context), isinstance(context, Element)
    generators = [
        Generator("direct", partial(direct_selectors if in_record or many else page_selectors, steps)),
        _columns(tester, context, location.element, many),
        Generator("label", partial(label_selectors, steps, context, name, many)),
        Generator("anchor", partial(anchored_selectors, steps, in_record, many)),
        Generator("heading", partial(heading_selectors, steps, many)),
    ]
    if many:
        return [*generators, Generator("first_block", partial(first_block_selectors, steps))]
    if in_record:
        generators.append(Generator("carried_heading", partial(carried_heading_selectors, context, location.element)))
        generators.append(Generator("cue", partial(cue_selectors, steps, reads_link=location.attribute == "href")))
    if location.is_whole and not (location.attribute or location.is_image):
        generators.append(Generator("own_text", lambda: own_text_selectors(steps, location.uncut, location.part, name)))
    return generators


def _outside_record(tester: RuleTester, context: Node, element: Element, many: bool) -> list[Generator]:
    record = tester.ranges.original(context)
    if isinstance(record, Element) and record == context and (partner := partner_of(tester.page, record, element)):
        return [Generator("column", partial(parallel_selectors, record, partner, element, many))]
    outside = Generator("outside", partial(outside_selectors, record, element, many))
    return [_columns(tester, context, element, many), outside]


def _columns(tester: RuleTester, context: Node, element: Element, many: bool) -> Generator:
    [original] = elements([tester.ranges.original(element)])
    return Generator("column", partial(column_selectors, tester.page, tester.ranges.original(context), original, many))


def _record_itself(location: ValueLocation) -> list[Selector]:
    """Return the empty selector. It is risky where the record only wraps other elements, as the next may hold more."""
    is_all_text = location.is_whole and not location.attribute and not location.part
    has_elements = any(inner.tag not in EMPHASIS for inner in islice(location.element.iter_elements(), 3))
    return [Selector(feature("record_around_elements" if is_all_text and has_elements else "record_itself"))]


def _script_selectors(script: Element) -> list[Selector]:
    """Return selectors by the script's type and, but for JSON-LD, which may be in any such script, by its mark."""
    parts = [attribute_part(feature("script_type"), "script", "type", script.attr("type") or "")]
    if "ld+json" not in parts[0].css:
        parts += marks_of(script)[:1]
    return [Selector(part.risk, part.css) for part in parts]


def _text_ranges(
    tester: RuleTester, context: Node, source: Source, parent_generators: list[Generator], name: str
) -> Iterator[Selector]:
    """Yield selectors that go on from the best ones for the parent element to the source's own nodes."""
    ranked = sorted({one for generator in parent_generators for one in generator.selectors()}, key=Selector.rank)
    in_xpath = (selector for selector in ranked if selector.xpath or not selector.css)
    leading = (selector for selector in in_xpath if _leads_to(tester, selector, context, source.location.element))
    parents = list(islice(leading, _PARENTS))
    if source.readings.many:
        return map(every_text_selector, parents)
    return text_range_selectors(source.location, parents, name)


def _leads_to(tester: RuleTester, selector: Selector, context: Node, element: Element) -> bool:
    start = tester.locator.starts(Property(xpath=selector.xpath, column=selector.column), [context])[0]
    return start is not None and selector.finder.first(start) in (element, tester.ranges.original(element))
