"""Selectors that go by markup alone: the element's own marks, or those of an ancestor or a sibling (the anchor)."""

from collections.abc import Iterator, Sequence
from itertools import islice

from studio.features import elements
from studio.learn.selectors.marks import marks_of, tag_part
from studio.learn.selectors.paths import PathStep, child_paths
from studio.learn.selectors.risk import NO_RISK, feature, risk
from studio.learn.selectors.selector import Selector, SelectorPart
from studio.learn.selectors.weights import MEANINGFUL_MARK, SCOPING_MARK, STRONG_MARK

_ANCHORS = 5  # Marked ancestors that are tried.
_TAG_ANCHORS = 4  # The nearest ancestors, which are tried by their tag too.
_SIBLING_LEVELS = 3


def direct_selectors(steps: Sequence[PathStep]) -> list[Selector]:
    """Return selectors such as `.price`, which name only the element."""
    return [Selector(part.risk, part.css, f".//{part.xpath}") for part in steps[-1].parts()]


def page_selectors(steps: Sequence[PathStep]) -> list[Selector]:
    """Return the direct selectors for a whole page, where a class alone may come to match in a banner first."""
    could_be_scoped = any(step.marks and step.marks[0].cost <= SCOPING_MARK for step in steps[-4:-1])
    return [one.plus(risk(unscoped_class=could_be_scoped and "." in one.css[:8])) for one in direct_selectors(steps)]


def cell_selectors(steps: Sequence[PathStep], many: bool) -> list[Selector]:
    """Return the selectors from a table cell. It holds little but the value, so any of them is fairly safe."""
    if not steps:
        return [Selector(NO_RISK)]
    direct = [selector._replace(risk=selector.risk.share("in_cell")) for selector in direct_selectors(steps)]
    paths = [Selector(feature("path_in_cell") + path.risk, path.css.lstrip()) for path in child_paths(steps, many)]
    return direct + paths


def anchored_selectors(steps: Sequence[PathStep], in_record: bool, many: bool = False) -> Iterator[Selector]:
    """Yield selectors such as `.offer span`, `.offer > p > span`, `> p:nth-of-type(2)` and `h3 + p`.

    `in_record` says that the steps start at the children of a record, and not at the root of a page.
    """
    yield from _from_marked_ancestors(steps, many)
    for at in _upwards(len(steps) - 1, _TAG_ANCHORS):
        tag = steps[at].tag
        anchor = tag._replace(risk=tag.risk.share("tag_as_anchor") + feature("tag_anchor"))
        yield from _paths_below(anchor, steps[at + 1 :], many)
    if in_record:
        start = min(steps[-1].tag.risk, feature("tag_other")) + feature("from_record")
        for path in child_paths(steps, many):
            yield Selector(start + path.risk, path.css.lstrip(), path.xpath.removeprefix("/"))
    else:
        yield from _paths_below(steps[0].tag._replace(risk=feature("from_root")), steps[1:], many)
    if steps[-1].position and not many:
        counted = steps[-1].counted
        yield Selector(feature("position_anywhere") + counted.risk, counted.css, f".//{counted.xpath}")
    for at in _upwards(len(steps), _SIBLING_LEVELS):
        yield from _after_sibling(steps, at, many)


def _upwards(end: int, count: int) -> range:
    """Return the last `count` indexes before `end`, from the last one."""
    return range(end)[::-1][:count]


def _from_marked_ancestors(steps: Sequence[PathStep], many: bool) -> Iterator[Selector]:
    last = steps[-1]
    targets = []
    for part in (*last.parts()[:2], last.tag):
        features = part.risk.share("under_anchor") + feature("descendant")
        if part is last.tag:
            features += feature("descendant_by_tag") + last.unused_mark
        targets.append(part._replace(risk=features))
    for at in _marked_ancestors(steps):
        height = risk(anchor_height=len(steps) - at)
        paths = list(child_paths(steps[at + 1 :], many))
        for anchor in sorted(steps[at].parts())[:3]:
            start = anchor.risk + height
            for target in targets:
                yield Selector(start + target.risk, f"{anchor.css} {target.css}", f".//{anchor.xpath}//{target.xpath}")
            yield from (_joined(anchor, path) for path in paths)


def _marked_ancestors(steps: Sequence[PathStep]) -> list[int]:
    """Return the indexes of the nearest ancestors that can be named, those with meaningful marks first."""
    named = [at for at in range(len(steps) - 1)[::-1] if steps[at].is_marked or steps[at].tag.cost < STRONG_MARK]
    return sorted(named[: 2 * _ANCHORS], key=lambda at: steps[at].best.cost >= MEANINGFUL_MARK)[:_ANCHORS]


def _paths_below(anchor: SelectorPart, steps: Sequence[PathStep], many: bool) -> Iterator[Selector]:
    return (_joined(anchor, path) for path in child_paths(steps, many))


def _joined(anchor: SelectorPart, path: SelectorPart) -> Selector:
    return Selector(anchor.risk + path.risk, anchor.css + path.css, f".//{anchor.xpath}{path.xpath}")


def _after_sibling(steps: Sequence[PathStep], at: int, many: bool) -> Iterator[Selector]:
    """Yield selectors by the sibling before one of the steps, which may be easier to tell.

    <i class="icon-pin"></i>
    <span>Leeds</span>          .icon-pin + span
    """
    sibling = next(elements(steps[at].element.previous_siblings), None)
    if sibling is None:
        return
    tag, parent = steps[at].tag, steps[at - 1].best if at else None
    paths = list(islice(child_paths(steps[at + 1 :], many), 3))
    for anchor in (*marks_of(sibling)[:3], tag_part(sibling.tag)):
        start = anchor.risk + risk(after_sibling=1, sibling_of_same_tag=anchor.css == tag.css)
        for path in paths:
            features, css = start + path.risk, f"{anchor.css} + {tag.css}{path.css}"
            xpath = f"{anchor.xpath}/following-sibling::*[1]/self::{tag.xpath}{path.xpath}"
            yield Selector(features, css, f".//{xpath}")
            if parent and parent.cost < MEANINGFUL_MARK:
                features += feature("sibling_in_parent")
                yield Selector(features, f"{parent.css} > {css}", f".//{parent.xpath}/{xpath}")


def first_block_selectors(steps: Sequence[PathStep]) -> Iterator[Selector]:
    """Yield selectors for the first copy of a list that the page shows twice.

    <ul class="ingredients"><li>2 cups flour</ul>
    <ul class="ingredients"><li>250 g flour</ul>
    """
    blocks = [step.marks[0] for step in steps[:-1] if step.marks]
    for block in blocks[-_ANCHORS:]:
        for item in (steps[-1].best, steps[-1].tag):
            features = feature("first_block") + block.risk + item.risk.share("in_first_block")
            yield Selector(features, xpath=f"(.//{block.xpath})[1]//{item.xpath}")
