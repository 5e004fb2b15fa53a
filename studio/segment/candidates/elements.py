"""Records that begin at an element above the examples' values: that element alone, or a range of siblings from it."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import islice, takewhile

from studio.features import (
    HEADINGS,
    LIKELY,
    child_towards,
    class_stems,
    holds,
    label_before,
    line_to,
    position,
    semantic_classes,
)
from studio.page import Element, Node, tidy
from studio.segment.candidates.pruning import Pruning
from studio.segment.examples import SURE_LIST_SUPPORT, Example, ExampleSegmentation, Seed, Value, first_value
from studio.segment.segmentation import Record
from studio.segment.similarity.false_records import is_false_record
from studio.segment.similarity.records import RecordSimilarity, SignatureOf
from studio.segment.similarity.signature import RecordSignature

_PIVOTS = 4  # So many of an example's first values are tried as the one that begins its record.
_LONGEST_RANGE = 200  # Siblings.
_SURE = 0.7  # From this similarity on, an element begins a record beyond doubt.
_DOUBTFUL = 0.15  # Up to this one, it adds no support.
_FULL_SUPPORT = 0.625  # From this one on, it counts as a whole record.
_JUNK = -0.5  # Below this one, nothing should be read from it.
_LONE_VALUE_SUPPORT = 1.9  # A single value is a list only if another element is very like its own.
_LABELS_COMPARED = 12  # Records.
_FACT_TEXTS = 4  # A row with more texts is a rich record.
ANY_HEADING = ", ".join(sorted(HEADINGS))


class ElementSegmentation(ExampleSegmentation):
    """The records that begin at the elements which resemble the seeds' starts."""

    def __init__(
        self,
        seeds: list[Seed],
        shared: frozenset[str],
        contexts: Sequence[Node],
        signature_of: SignatureOf = RecordSignature.of,
    ) -> None:
        super().__init__()
        self.seeds, self.shared = seeds, shared
        self.starts = self.start_elements
        self.similarity = RecordSimilarity(seeds, signature_of)
        self.weights = self._weigh(contexts)
        self.peers = [element for element, weight in self.weights.items() if weight > 0]
        self.sure_peers = [element for element in self.peers if self.weights[element] >= _SURE]
        self.sure_count = len(self.sure_peers)
        self.support = sum(min(1.0, weight / _FULL_SUPPORT) for weight in self.weights.values() if weight > _DOUBTFUL)

    def _weigh(self, contexts: Sequence[Node]) -> dict[Element, float]:
        """Return how much each element that comes into question is wanted as a record's start, from -1 to 1."""
        return self.similarity.weights(contexts) | dict.fromkeys(self.start_elements, 1.0)

    @property
    def records(self) -> list[Record]:
        return [tuple(self.similarity.members(peer)) for peer in self.peers]

    @property
    def start_elements(self) -> list[Element]:
        return [seed.start for seed in self.seeds]

    @property
    def is_range(self) -> bool:
        """Whether a record is a range of siblings, and not one element."""
        return self.similarity.is_range

    @property
    def is_list(self) -> bool:
        values = self.seeds[0].values
        if len(values) == 1:
            # A title with one item of a single list is a detail page; with several such lists, they are groups.
            is_one_list = len(self.similarity.parents) == len({peer.parent for peer in self.peers})
            if self.support < _LONE_VALUE_SUPPORT or (self.shared and is_one_list):
                return False
        if self.support < SURE_LIST_SUPPORT and any(value.element.closest("h1") for value in values):
            return False
        return self.repeats and not self.is_fact_sheet

    def is_junk(self, members: Sequence[Node]) -> bool:
        start = members[0]
        if not isinstance(start, Element) or self.weights.get(start, 0) >= _JUNK:
            return False
        is_named_alike = bool(semantic_classes(start) & semantic_classes(self.seeds[0].start))
        return not is_named_alike or is_false_record(start, self.seeds)

    @cached_property
    def is_fact_sheet(self) -> bool:
        """Whether the rows each have another label, and so are the fields of one record.

        <tr><th>Height <td>90 cm
        <tr><th>Soil   <td>Damp
        """
        start = self.seeds[0].start
        label = label_before(self.seeds[0].values[0].node, start.parent)
        if label is None or label.doubt > LIKELY or _is_title(self.seeds[0].values[0], label.node):
            return False
        if holds(start, label.node):
            others = [peer for peer in self.peers[:_LABELS_COMPARED] if peer != start]
            is_own = 2 * sum(label.text in tidy(peer.text) for peer in others) < len(others)
            return is_own and not self._is_a_badge(others)
        is_plain_element = isinstance(label.node, Element) and label.node.tag not in HEADINGS
        return label.doubt < LIKELY or (label.beside == start and is_plain_element and not self.is_range)

    def _is_a_badge(self, others: Sequence[Element]) -> bool:
        """Return whether the example's label only marks it out, in a list of rich records of which few have one.

        <li><em>Sticky:</em> <a>Rules</a> by <b>Ann</b> <i>4</i> replies
        <li>                 <a>Hello</a> by <b>Bo</b>  <i>9</i> replies
        """
        if not any(islice(self.seeds[0].start.stripped_strings, _FACT_TEXTS, None)):
            return False
        values = self.similarity.first_values
        labels = (label_before(values[peer], peer) for peer in others if peer in values)
        return 2 * sum(label is not None and label.doubt <= LIKELY for label in labels) < len(others)


def _is_title(value: Value, label: Node) -> bool:
    """Return whether the value and its seeming label are one heading, as in `<h3><b>Sticky:</b> <a>Rules</a></h3>`."""
    heading = value.element.closest(ANY_HEADING)
    return heading is not None and holds(heading, label)


def element_segmentations(
    contexts: Sequence[Node], examples: Sequence[Example], pruning: Pruning
) -> Iterator[ElementSegmentation]:
    """Yield a candidate for each level of elements that keeps the examples apart, from the outermost inwards."""
    seen = set()
    signature_of = cache(RecordSignature.of)  # The levels look at many of the same elements.
    for pivots in _pivots(examples):
        lines = [_line_below_context(pivot.element, contexts) for pivot in pivots]
        for depth in range(len(lines[0])):
            starts = tuple(start for line in lines if (start := counterpart(lines[0], depth, line)) is not None)
            if len(set(starts)) < len(examples) or starts in seen:
                continue
            seen.add(starts)
            bounds = _bounds(starts, pivots, examples)
            if bounds and not pruning.is_needless(bounds[0][0]):
                yield ElementSegmentation(*bounds, contexts, signature_of)


def _pivots(examples: Sequence[Example]) -> list[list[Value]]:
    """Return each choice of the value that begins the records: the first, or a later one if those before are shared."""
    common = [name for name in examples[0] if all(name in example for example in examples)]
    if not common:
        return [list(map(first_value, examples))]
    common.sort(key=lambda name: position(examples[0][name][0].node))
    return [[example[name][0] for example in examples] for name in common[:_PIVOTS]]


def _line_below_context(element: Element, contexts: Sequence[Node]) -> list[Element]:
    """Return the elements from its context down to the element; none if it lies in no context."""
    above = set(element.ancestors)
    context = next((context for context in contexts if context in above), None)
    if context is None:
        return []
    return [step for step in line_to(element, context) if step.tag not in ("html", "body")]


def counterpart(line: list[Element], depth: int, other: list[Element]) -> Element | None:
    """Return the element of another line of ancestors that corresponds to `line[depth]`.

    That is its sibling, or else the one of its tag and classes at the nearest depth, counted from either end.
    """
    model, height = line[depth], len(line) - depth
    sibling = next((element for element in other if element.parent == model.parent), None)
    if sibling is not None:
        return sibling

    def mismatch(at: int) -> int:
        levels = min(abs(at - depth), abs(len(other) - at - height))
        return levels if class_stems(other[at]) == class_stems(model) else levels + 2

    if same_tag := [at for at, element in enumerate(other) if element.tag == model.tag]:
        return other[min(same_tag, key=mismatch)]
    return other[-2:][0] if height == 1 and other else None


def _bounds(
    starts: Sequence[Element], pivots: list[Value], examples: Sequence[Example]
) -> tuple[list[Seed], frozenset[str]] | None:
    """Return the examples' records from these starts and the names left outside, or None if they are no records."""
    stops = set(starts)
    are_nested = any(not stops.isdisjoint(start.ancestors) for start in starts)
    if are_nested and not all(map(class_stems, starts)):
        return None
    seeds: list[Seed] = []
    shared: set[str] = set()
    for start, pivot, example in zip(starts, pivots, examples, strict=True):
        siblings = [start, *takewhile(lambda node: node not in stops, islice(start.next_siblings, _LONGEST_RANGE))]
        last, inside = 0, [pivot]
        for name, values in example.items():
            tops = [child_towards(start.parent or start, value.last or value.node) for value in values]
            indexes = [siblings.index(top) for top in tops if top is not None and top in siblings]
            if len(indexes) < len(tops):
                shared.add(name)
                continue
            if values[0] != pivot:
                inside.append(values[0])
            elif indexes[-1] > 0:  # The pivot's own list runs on over the siblings.
                return None
            last = max(last, *indexes)
        held = (values[0] for name, values in example.items() if name in shared and holds(start, values[0].node))
        # A group's first record may hold its heading, or the cell that spans its rows.
        if not all(value.element.closest(f"{ANY_HEADING}, [rowspan]") for value in held):
            return None
        seeds.append(Seed(start, tuple(siblings[: last + 1]), tuple(inside), tuple(example)))
    return seeds, frozenset(shared)
