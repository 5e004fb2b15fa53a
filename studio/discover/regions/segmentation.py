"""Where one record ends and the next begins, among the children of one parent or of several like ones."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import dropwhile, pairwise
from math import prod
from operator import itemgetter

from studio.discover.limits import FEWEST_RECORDS
from studio.features import TEXT, NodeStats, Signature
from studio.learn import ValueLocation
from studio.page import Node

Stretch = list[NodeStats]  # One record: an element, or a run of siblings.

_MOST_KINDS = 10  # Of each view, only the commonest kinds of child are tried as the start of a record.
_ODD = 0.6  # Of the likeness of the oddest record in the middle.
_LIKE = 0.5  # A record has at least this share of what the others usually have.


@dataclass
class Cut:
    """One way to cut siblings into records."""

    records: list[Stretch]
    regularity: float  # From 0 to 1: how like each other the records are.
    paths: float  # How many paths and classes a record shares with the others.
    skipped: int  # The characters between the first record and the last that belong to none.


def _tag(_: NodeStats | None, twig: NodeStats) -> Hashable:
    return twig.tag


def _first_class(_: NodeStats | None, twig: NodeStats) -> Hashable:
    return twig.tag, twig.classes[:1]


def _opening(_: NodeStats | None, twig: NodeStats) -> Hashable:
    return twig.tag, twig.opening


def _make_up(_: NodeStats | None, twig: NodeStats) -> Hashable:
    return twig.tag, len(twig.children), bool(twig.links), bool(twig.leaves)


def _neighbour(before: NodeStats | None, twig: NodeStats) -> Hashable:
    return twig.tag, bool(twig.leaves), before and before.tag, bool(before and before.leaves)


# The ways in which children may be of one kind.
_VIEWS: tuple[Callable[[NodeStats | None, NodeStats], Hashable], ...] = (
    _tag,
    _first_class,
    _opening,
    _make_up,
    _neighbour,
)


def cuts(children: list[NodeStats]) -> Iterator[Cut]:
    """Each kind of child that recurs is tried as the start of a record."""
    read: set[Hashable] = set()
    given: set[Hashable] = set()

    def is_new(stretches: list[Stretch], seen: set[Hashable]) -> bool:
        count = len(seen)
        seen.add((*map(itemgetter(0), stretches), *map(itemgetter(-1), stretches)))
        return len(seen) > count

    for starts in _recurring(children):
        for stretches in _readings(children, starts):
            if is_new(stretches, read) and (cut := _sifted(stretches, children)) and is_new(cut.records, given):
                yield cut


def nodes_of(record: Stretch) -> tuple[Node, ...]:
    """With the scripts and spaces between its twigs, which are the record's too."""
    return (record[0].node,) if len(record) == 1 else tuple(ValueLocation(record[0].node, last=record[-1].node).nodes)


def shape_of(record: Stretch) -> Signature:
    return record[0].shape if len(record) == 1 else frozenset().union(*[twig.shape for twig in record])


def size_of(record: Stretch) -> int:
    return record[0].size if len(record) == 1 else sum(twig.size for twig in record)


def _recurring(children: list[NodeStats]) -> Iterable[tuple[int, ...]]:
    found: dict[tuple[int, ...], None] = {}
    for view in _VIEWS:
        places = defaultdict(list)
        for at, kind in enumerate(map(view, [None, *children], children)):
            places[kind].append(at)
        for starts in sorted(places.values(), key=len, reverse=True)[:_MOST_KINDS]:
            if len(starts) >= FEWEST_RECORDS - 1 and children[starts[0]].tag is not TEXT:
                found[tuple(starts)] = None
    return found


def _readings(children: list[NodeStats], starts: tuple[int, ...]) -> Iterator[list[Stretch]]:
    """The starts as whole records, and as the heads of runs; an empty one may also only stand between records."""
    if children[starts[0]].leaves:
        yield [[children[at]] for at in starts if children[at].leaves]
    runs = [_within_parent(children[start:end]) for start, end in pairwise((*starts, len(children)))]
    if sum(any(twig.leaves for twig in run[1:]) for run in runs) < max(2, len(runs) / 5):
        return
    separates = not children[starts[0]].leaves
    runs = _trimmed(runs, separates)
    if separates and runs:
        runs.insert(0, _leading(children[: starts[0]], runs))
    yield [run for run in runs if run]


def _within_parent(run: Stretch) -> Stretch:
    return run if run[0].parent is run[-1].parent else [twig for twig in run if twig.parent is run[0].parent]


def _trimmed(runs: list[Stretch], separated: bool) -> list[Stretch]:
    """Without the banner, heading or footer that follows a record, or that follows its separator."""
    runs = [run for run in runs if any(twig.leaves for twig in run)]
    counts = Counter(part for run in runs for part in shape_of(run))
    usual = {part for part, count in counts.items() if count >= max(2, len(runs) / 6)}
    longest = max(map(len, runs[:-1]), default=1)

    def ends(run: Stretch, at: int) -> bool:
        twig = run[at]
        return twig.boilerplate or (twig.tags > 0 and 2 * len(twig.shape & usual) < len(twig.shape))

    trimmed = []
    for run in runs:
        is_last = run is runs[-1]
        if separated:
            run = list(dropwhile(lambda twig: not twig.leaves or _is_foreign(twig, usual), run))
        if is_last:  # Nothing marks the end of the last one.
            run = run[
                : next(
                    (at for at in range(1, len(run)) if at >= longest - separated or _is_foreign(run[at], usual)), None
                )
            ]
        end = len(run)
        while end > 1 and (not run[end - 1].leaves or ends(run, end - 1)):
            end -= 1
        trimmed.append(run[:end])
    return list(filter(None, trimmed))


def _is_foreign(twig: NodeStats, usual: set[int]) -> bool:
    return twig.tags > 1 and 2 * len(twig.shape & usual) < len(twig.shape)


def _leading(before: Stretch, runs: list[Stretch]) -> Stretch:
    """The record before the first separator: as many siblings as the next one has."""
    wanted = sum(1 for twig in runs[0] if twig.leaves)
    places = [at for at, twig in enumerate(before) if twig.leaves and twig.parent is runs[0][0].parent]
    return before[places[-wanted:][0] : places[-1] + 1] if places else []


def _sifted(stretches: list[Stretch], children: list[NodeStats]) -> Cut | None:
    """Without the stretches that are unlike the rest: headings, adverts and paging rows."""
    if 0 < sum(record[0].boilerplate or record[0].hidden for record in stretches) < len(stretches) / 2:
        stretches = [record for record in stretches if not (record[0].boilerplate or record[0].hidden)]
    shapes = [shape_of(record) for record in stretches]
    likeness = _likeness(Counter(filter(None, shapes)))
    fitting = {shape for shape, own in likeness.items() if _fits(own)}
    kept = _without_odd_ends([pair for pair in zip(stretches, shapes, strict=True) if pair[1] in fitting], likeness)
    if len(kept) < FEWEST_RECORDS:
        return None
    records, counts = [record for record, _ in kept], Counter(shape for _, shape in kept)
    likeness = _likeness(counts)
    regularity = sum(count * (likeness[shape][0] * likeness[shape][1]) ** 0.5 for shape, count in counts.items())
    paths = sum(count * likeness[shape][1] * len(shape) for shape, count in counts.items())
    first, last = records[0][0].start, records[-1][-1].end
    spanned = sum(child.size for child in children if first <= child.start < last)
    return Cut(records, regularity / len(kept), paths / len(kept), max(0, spanned - sum(map(size_of, records))))


def _without_odd_ends(
    kept: list[tuple[Stretch, Signature]], likeness: dict[Signature, tuple[float, float]]
) -> list[tuple[Stretch, Signature]]:
    """Headings and paging rows stand at the ends, so there a record must be more like the rest than any between."""
    if len(kept) <= FEWEST_RECORDS + 1:
        return kept
    least = _ODD * min(prod(likeness[shape]) for shape in {shape for _, shape in kept[1:-1]})
    first, last = (prod(own) < least and own[0] < 0.8 for own in (likeness[kept[0][1]], likeness[kept[-1][1]]))
    return kept[first : len(kept) - last]


def _fits(likeness: tuple[float, float]) -> bool:
    has_usual, is_usual = likeness
    return has_usual >= _LIKE or (has_usual >= _LIKE / 2 and is_usual >= _LIKE)


def _likeness(shapes: Counter[Signature]) -> dict[Signature, tuple[float, float]]:
    """For each shape: how much of what the others usually have it has, and how usual among them its own parts are."""
    counts: Counter[int] = Counter()
    for shape, count in shapes.items():
        counts.update(dict.fromkeys(shape, count))
    others = max(1, shapes.total() - 1)
    weights = {part: (count - 1) / others for part, count in counts.items()}
    whole = sum(weight**2 for weight in weights.values()) or 1
    return {
        shape: (sum(weights[part] ** 2 for part in shape) / whole, sum(map(weights.__getitem__, shape)) / len(shape))
        for shape in shapes
    }
