"""The elements on the way down to a node, and the paths of child steps that they give."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from studio.features import elements, line_to
from studio.learn.selectors.marks import marks_of, tag_part
from studio.learn.selectors.risk import NO_RISK, Risk, feature, risk
from studio.learn.selectors.selector import SelectorPart
from studio.learn.selectors.weights import GOOD_MARK, USABLE_MARK
from studio.page import Element, Node

_FORKS = 4  # The lowest steps with like siblings, at which a position is tried.
_NEAR_END = 3  # An element further from the end is not counted from there.


class PathStep(NamedTuple):
    """One element on the way down."""

    element: Element
    tag: SelectorPart
    marks: tuple[SelectorPart, ...]
    position: int  # Among its siblings of the same tag, from 1; 0 where it has none.
    from_end: int
    is_marked: bool  # It has a mark that is better than its tag.

    @classmethod
    def of(cls, element: Element) -> "PathStep":
        tag = element.tag
        before = sum(sibling.tag == tag for sibling in elements(element.previous_siblings))
        after = sum(sibling.tag == tag for sibling in islice(elements(element.next_siblings), 50))
        marks = () if tag in ("html", "body") else marks_of(element)  # Theirs tell of the one page, or the browser.
        is_marked = bool(marks) and marks[0].cost < USABLE_MARK
        return cls(element, tag_part(tag), marks, before + 1 if before or after else 0, after + 1, is_marked)

    @property
    def best(self) -> SelectorPart:
        """Its safest mark if that is usable, else its tag."""
        return self.marks[0] if self.is_marked else self.tag

    @property
    def unused_mark(self) -> Risk:
        """The risk of asking only for its tag: others of that tag may come to stand beside it."""
        return feature("unused_mark") if self.marks and self.marks[0].cost < GOOD_MARK else NO_RISK

    @property
    def counted(self) -> SelectorPart:
        """The part that asks for its position."""
        position = self.position or 1
        features = risk(position=1, siblings_before=min(position, 10))
        return SelectorPart(features, f"{self.tag.css}:nth-of-type({position})", f"{self.tag.xpath}[{position}]")

    @property
    def counted_from_end(self) -> SelectorPart:
        features = risk(position=1, counted_from_end=1, siblings_after=self.from_end)
        css = f"{self.tag.css}:nth-last-of-type({self.from_end})"
        return SelectorPart(features, css, f"{self.tag.xpath}[last() - {self.from_end - 1}]")

    def parts(self) -> list[SelectorPart]:
        """Return what can be said of the element alone: its marks, its tag, a class with the tag, two classes."""
        parts = [*self.marks[:5], self.tag]
        classes = [mark for mark in self.marks if mark.css.startswith(".")][:2]
        for mark in classes:
            parts.append(SelectorPart(mark.risk + feature("tag_with_class"), self.tag.css + mark.css, mark.xpath))
        if len(classes) == 2:
            first, second = classes
            xpath = first.xpath + second.xpath.removeprefix(self.tag.xpath)
            parts.append(SelectorPart(second.risk + feature("second_class"), first.css + second.css, xpath))
        return parts


def steps_to(node: Node, within: Node | None) -> list[PathStep]:
    """Return the steps from below `within` down to the node."""
    return [PathStep.of(element) for element in line_to(node, within)]


def child_paths(steps: Sequence[PathStep], many: bool = False) -> Iterator[SelectorPart]:
    """Yield the steps as a path of children: by tags, by marks, then with positions at one or several of them.

    Each starts with its combinator, as in ` > ul > li` and `/ul/li`. With `many`, the path leads to a list's items.
    """
    tags = [SelectorPart(NO_RISK, step.tag.css, step.tag.xpath) for step in steps]
    if steps:
        tags[-1] = tags[-1]._replace(risk=steps[-1].unused_mark)
    yield _path(tags)
    if any(step.is_marked for step in steps):
        yield _path([SelectorPart(risk(marked_step=one.is_marked), one.best.css, one.best.xpath) for one in steps])
    forks = [at for at, step in enumerate(steps) if step.position]
    for counted in _positions_to_fix(forks, many):
        yield _path([step.counted if at in counted else tags[at] for at, step in enumerate(steps)])
    if many:
        return
    for fork in forks[-2:]:
        if steps[fork].from_end <= _NEAR_END:
            yield _path([*tags[:fork], steps[fork].counted_from_end, *tags[fork + 1 :]])


def _positions_to_fix(forks: list[int], many: bool) -> list[tuple[int, ...]]:
    """Return sets of steps that get a position: one, or all. For a list also the upper ones, or all but one."""
    choices = {(at,) for at in forks[-_FORKS:]} | {tuple(forks)}
    if many:
        choices |= {tuple(forks[:end]) for end in range(len(forks))[-_FORKS:]}
        choices |= {tuple(at for at in forks if at != free) for free in forks[-_FORKS:]}
    return sorted(choices - {()})


def _path(parts: Sequence[SelectorPart]) -> SelectorPart:
    length = min(len(parts), 3 + len(parts) / 3)  # The further steps of a long path count for a third.
    features = sum((part.risk for part in parts if part.risk.cost), risk(step=length))
    css, xpath = "".join([f" > {part.css}" for part in parts]), "".join([f"/{part.xpath}" for part in parts])
    return SelectorPart(features, css, xpath)
