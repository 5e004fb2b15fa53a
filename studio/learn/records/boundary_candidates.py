"""The elements that could start the examples' records, from the largest down."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from studio.features import child_towards, class_stems, elements, holds, line_to, position
from studio.learn.examples.placement import Marked
from studio.learn.locations import ValueLocation
from studio.learn.records.signature import Seed
from studio.page import Element, Node


def ideas(contexts: Sequence[Node], examples: Sequence[Marked]) -> Iterator[tuple[list[Seed], frozenset[str]]]:
    """Coarsest first. A record starts at its first value, or at a later one if those before it are shared."""
    common = [name for name in examples[0] if all(name in example for example in examples)]
    common.sort(key=lambda name: position(examples[0][name][0].node))
    seen = set()
    for name in common[:4] or [""]:
        pivots = [example[name][0] if name else _first(example) for example in examples]
        lines = [_line(pivot.element, contexts) for pivot in pivots]
        for height in range(len(lines[0])):
            starts = [counterpart(lines[0], height, line) for line in lines]
            if None in starts or tuple(starts) in seen or len(set(starts)) < len(starts):
                continue
            seen.add(tuple(starts))
            if idea := _idea(list(elements(filter(None, starts))), pivots, examples):
                yield idea


def _first(example: Marked) -> ValueLocation:
    return min((places[0] for places in example.values()), key=lambda place: position(place.node))


def _line(element: Element, contexts: Sequence[Node]) -> list[Element]:
    above = set(element.ancestors)
    context = next((context for context in contexts if context in above), None)
    return [step for step in line_to(element, context) if step.tag not in ("html", "body")] if context else []


def counterpart(line: list[Element], at: int, other: list[Element]) -> Element | None:
    """The element above another example's value that answers to `line[at]`."""
    model = line[at]
    sibling = next((one for one in other if one.parent == model.parent), None)
    if sibling is not None:
        return sibling
    alike = [(place, one) for place, one in enumerate(other) if one.tag == model.tag]
    off = {
        one: min(abs(place - at), abs(len(other) - place - len(line) + at))
        + 2 * (class_stems(one) != class_stems(model))
        for place, one in alike
    }
    height = len(line) - at
    return min(off, key=off.__getitem__, default=other[-min(height + 1, len(other))] if height == 1 and other else None)


def _idea(
    starts: list[Element], pivots: list[ValueLocation], examples: Sequence[Marked]
) -> tuple[list[Seed], frozenset[str]] | None:
    seeds, shared, stops = [], set(), set(starts)
    if any(not stops.isdisjoint(start.ancestors) for start in starts) and not all(map(class_stems, starts)):
        return None
    for start, pivot, example in zip(starts, pivots, examples, strict=True):
        later = list(takewhile(lambda node: node not in stops, islice(start.next_siblings, 200)))
        reach, own = 0, [pivot]
        for name, places in example.items():
            tops = [child_towards(start.parent or start, place.last or place.node) for place in places]
            if not all(top == start or top in later for top in tops):
                shared.add(name)
            elif places[0] == pivot and tops[-1] != start:
                return None
            else:
                reach = max(reach, *(later.index(top) + 1 if top != start and top else 0 for top in tops))
                own += [places[0]] * (places[0] != pivot)
        if any(name in shared and holds(start, places[0].node) for name, places in example.items()):
            return None
        seeds.append(Seed(start, (start, *later[:reach]), tuple(own), tuple(example)))
    return seeds, frozenset(shared)
