"""Ways from a context down to an element, by marks, tags and positions."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from studio.features import elements, line_to
from studio.learn.selectors.marks import CLASS, STYLING, SelectorPart, marks_of, tag_test
from studio.model import Parallel, Rule
from studio.page import Element, Finder, Node, css_finder, xpath_finder

STEP, POSITION, XPATH = 0.25, 1.6, 0.1  # What each adds to a route's cost.
_ANCHORS = 5  # Marked ancestors that are tried.
_ITSELF = Finder(lambda node: node, lambda node: [node])


class Selector(NamedTuple):
    """A rule in the making. With no expression, it stays at the context, or at the cell of its column."""

    cost: float
    css: str = ""
    xpath: str = ""
    doubt: float = 0.0  # A further cost while only one record bears it out: its text may be that record's own.
    column: str | int | Parallel | None = None
    join: bool = False

    def rank(self) -> tuple[float, str, str, str]:
        """Safest first, and in the same order on every run."""
        return self.cost + self.doubt, self.css, self.xpath, str(self.column)

    @property
    def rule(self) -> Rule:
        return Rule(css=self.css or None, xpath=self.xpath or None)

    @property
    def finder(self) -> Finder:
        return css_finder(self.css) if self.css else xpath_finder(self.xpath) if self.xpath else _ITSELF


class Step(NamedTuple):
    """An element on the way down."""

    element: Element
    tag: SelectorPart
    marks: tuple[SelectorPart, ...]
    place: int  # Among its siblings of the same tag, from 1; 0 where it has none.
    from_end: int

    @classmethod
    def of(cls, element: Element) -> "Step":
        tag = element.tag
        before = sum(sibling.tag == tag for sibling in elements(element.previous_siblings))
        after = sum(sibling.tag == tag for sibling in islice(elements(element.next_siblings), 50))
        marks = () if tag in ("html", "body") else marks_of(element)  # Theirs tell of the one page, or the browser.
        return cls(element, tag_test(tag), marks, before + 1 if before or after else 0, after + 1)

    @property
    def best(self) -> SelectorPart:
        """Its safest mark, if that is any good."""
        return self.marks[0] if self.marks and self.marks[0].cost < 2.5 else self.tag

    @property
    def unmarked(self) -> float:
        """The cost of not using its mark."""
        return 0.6 if self.marks and self.marks[0].cost < 1.6 else 0.0

    @property
    def counted(self) -> SelectorPart:
        place = self.place or 1
        cost = POSITION + 0.1 * min(place, 10)
        return SelectorPart(cost, f"{self.tag.css}:nth-of-type({place})", f"{self.tag.xpath}[{place}]")

    @property
    def counted_back(self) -> SelectorPart:
        css = f"{self.tag.css}:nth-last-of-type({self.from_end})"
        return SelectorPart(
            POSITION + 0.6 + 0.3 * self.from_end, css, f"{self.tag.xpath}[last() - {self.from_end - 1}]"
        )


def steps_to(node: Node, within: Node | None) -> list[Step]:
    return [Step.of(element) for element in line_to(node, within)]


def descents(steps: Sequence[Step], many: bool = False) -> Iterator[SelectorPart]:
    """The steps as a path of children, with positions at none, one or several of them. CSS starts with " > "."""
    plain = [SelectorPart(0, step.tag.css, step.tag.xpath) for step in steps]
    if steps:  # An element that has a good mark should be asked for it: others of its tag may come to stand beside it.
        plain[-1] = plain[-1]._replace(cost=steps[-1].unmarked)
    yield _path(plain)
    if any(step.best is not step.tag for step in steps):
        yield _path([step.best._replace(cost=0.15 * (step.best is not step.tag)) for step in steps])
    forks = [at for at, step in enumerate(steps) if step.place]
    choices = {(at,) for at in forks[-4:]} | {tuple(forks)}
    if many:
        choices |= {tuple(forks[:end]) for end in range(len(forks))[-4:]}
        choices |= {tuple(at for at in forks if at != free) for free in forks[-4:]}
    for choice in sorted(choices - {()}):
        yield _path([step.counted if at in choice else plain[at] for at, step in enumerate(steps)])
    for fork in forks[-2:] if not many else ():
        if steps[fork].from_end <= 3:
            yield _path([step.counted_back if at == fork else plain[at] for at, step in enumerate(steps)])


def _path(tests: Sequence[SelectorPart]) -> SelectorPart:
    cost = sum(test.cost for test in tests) + STEP * min(len(tests), 3 + len(tests) / 3)
    return SelectorPart(cost, "".join(f" > {test.css}" for test in tests), "".join(f"/{test.xpath}" for test in tests))


def own_tests(step: Step) -> list[SelectorPart]:
    """What can be said of the element alone."""
    tests = [*step.marks[:5], step.tag]
    classes = [test for test in step.marks if test.css.startswith(".")]
    tests += [test._replace(cost=test.cost + 0.15, css=step.tag.css + test.css) for test in classes[:2]]
    if len(classes) > 1:
        both = classes[0].xpath + classes[1].xpath.removeprefix(step.tag.xpath)
        tests.append(SelectorPart(classes[1].cost + 0.3, classes[0].css + classes[1].css, both))
    return tests


def direct_routes(steps: Sequence[Step]) -> list[Selector]:
    return [Selector(test.cost, test.css, f".//{test.xpath}") for test in own_tests(steps[-1])]


def routes_inside(steps: Sequence[Step], many: bool) -> list[Selector]:
    """From a cell that holds little but the value, so that any route is fairly safe."""
    if not steps:
        return [Selector(0.0)]
    direct = [route._replace(cost=0.2 * route.cost) for route in direct_routes(steps)]
    return direct + [Selector(0.3 + path.cost, path.css[1:]) for path in descents(steps, many)]


def page_routes(steps: Sequence[Step]) -> list[Selector]:
    """On a whole page, a class alone may come to match in a banner or a related item first."""
    scoped = any(step.marks and step.marks[0].cost <= CLASS + 0.1 for step in steps[-4:-1])
    return [route._replace(cost=route.cost + 0.4 * (scoped and "." in route.css[:8])) for route in direct_routes(steps)]


def anchored_routes(steps: Sequence[Step], rooted: bool, many: bool = False) -> Iterator[Selector]:
    """By way of an ancestor or a sibling. `rooted`: the steps start at the children of a record."""
    own = own_tests(steps[-1])
    marked = [
        at for at in range(len(steps) - 2, -1, -1) if steps[at].best.cost < 1.5 or steps[at].best is not steps[at].tag
    ]
    marked = sorted(marked[: 2 * _ANCHORS], key=lambda at: steps[at].best.cost >= STYLING)[:_ANCHORS]
    for at in marked:
        for anchor in sorted(own_tests(steps[at]))[:3]:
            far = anchor.cost + 0.05 * (len(steps) - at)
            for test in (*own[:2], steps[-1].tag):
                cost = far + 0.2 + 0.35 * (test.cost - 1) + (0.3 + steps[-1].unmarked) * (test is steps[-1].tag)
                yield Selector(cost, f"{anchor.css} {test.css}", f".//{anchor.xpath}//{test.xpath}")
            yield from _below(anchor, steps[at + 1 :], many)
    for at in range(len(steps) - 2, max(len(steps) - 6, -1), -1):
        yield from _below(steps[at].tag._replace(cost=steps[at].tag.cost * 0.3 + 1.5), steps[at + 1 :], many)
    if rooted:
        start = min(steps[-1].tag.cost, 2.0) - 0.15
        yield from (Selector(start + path.cost, path.css[1:], path.xpath[1:]) for path in descents(steps, many))
    else:
        yield from _below(steps[0].tag._replace(cost=2.5), steps[1:], many)
    if steps[-1].place and not many:
        yield Selector(2.2 + steps[-1].counted.cost, steps[-1].counted.css, f".//{steps[-1].counted.xpath}")
    yield from _beside(steps, many)


def _below(anchor: SelectorPart, steps: Sequence[Step], many: bool) -> Iterator[Selector]:
    for path in descents(steps, many):
        yield Selector(anchor.cost + path.cost, anchor.css + path.css, f".//{anchor.xpath}{path.xpath}")


def _beside(steps: Sequence[Step], many: bool) -> Iterator[Selector]:
    """After a sibling that is easier to tell, such as a heading or an icon."""
    for at in range(len(steps) - 1, max(len(steps) - 4, -1), -1):
        before = next(elements(steps[at].element.previous_siblings), None)
        if before is None:
            continue
        tag, above = steps[at].tag, steps[at - 1].best if at else None
        for anchor in (*marks_of(before)[:3], tag_test(before.tag)):
            for path in islice(descents(steps[at + 1 :], many), 3):
                cost = anchor.cost + 1.0 + path.cost + 1.0 * (anchor.css == tag.css)
                css = f"{anchor.css} + {tag.css}{path.css}"
                xpath = f"{anchor.xpath}/following-sibling::*[1]/self::{tag.xpath}{path.xpath}"
                yield Selector(cost, css, f".//{xpath}")
                if above and above.cost < STYLING:
                    yield Selector(cost + 0.1, f"{above.css} > {css}", f".//{above.xpath}/{xpath}")


def first_block_routes(steps: Sequence[Step]) -> Iterator[Selector]:
    """For a list that the page shows twice: for print, or in other units."""
    for step in [step for step in steps[:-1] if step.marks][-_ANCHORS:]:
        for test in (steps[-1].best, steps[-1].tag):
            yield Selector(
                1.2 + step.marks[0].cost + 0.1 * test.cost, xpath=f"(.//{step.marks[0].xpath})[1]//{test.xpath}"
            )
