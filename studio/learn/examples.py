"""A wrapper from the values of some records."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from studio.learn.bench import Bench, Cell
from studio.learn.columns import finished, kept
from studio.learn.finding import PageIndex
from studio.learn.leaves import failures, leaf_in, united
from studio.learn.limits import EXAMPLES
from studio.learn.lists import Listing, container_of, listing
from studio.learn.naming import bucket_name
from studio.learn.places import Place, elements
from studio.learn.placing import Marked, Within, inside, options_of, placings, together
from studio.learn.remembering import remember
from studio.learn.separators import with_lone_record
from studio.learn.signs import with_signs_at
from studio.learn.wishes import ExampleError, Wish, check_agreement, wish_of
from studio.model import Property, Wrapper, validate
from studio.model.memory import Memory
from studio.page import Node, Page

_TAKEN = 8.0  # The cost of reading a value where the example has another, equal one.


class Case(NamedTuple):
    """An example, and as much as is known of where it is."""

    wish: Wish
    bench: Bench
    finder: PageIndex
    context: Node  # Its record, or while that is sought, what holds the record.
    marked: Marked

    @property
    def within(self) -> Within:
        members = self.bench.members(self.context)
        return inside([self.bench.runs.original(node) for node in members])


def learn(examples: Sequence[tuple[Page, Sequence[Any]]], many: bool | None = None, name: str = "wrapper") -> Wrapper:
    """Each page comes with some of its records. A page with none is one more sample to check the rules on."""
    cases, pages = _cases(examples)
    documents = [page.document for page in pages]
    several = len({case.context for case in cases}) < len(cases)
    if many is False and several:
        cases = _merged(cases)
    found = _listing(cases, documents) if many is not False else None
    if found and (many or several or found[0].is_list):
        bucket, nodes = _list(found, documents)
    elif many or (several and many is None):
        raise _no_list(cases)
    else:
        others = [document for document in documents if all(case.context != document for case in cases)]
        nodes = []
        bucket = Property(name="item", children=_children(cases, others, nodes))
    taken = {child.name for child in bucket.children}
    bucket = with_signs_at(
        replace(bucket, name=bucket.name if bucket.name not in taken else "record"),
        list(dict.fromkeys(case.finder.page for case in cases)),
        nodes,
    )
    addresses = tuple(page.url for page in pages if page.url)
    wrapper = Wrapper(
        name=name,
        start=addresses[:1] if bucket.many else addresses,
        samples=addresses[1:] and addresses,
        buckets=(bucket,),
    )
    validate(wrapper)
    return remember(wrapper, *pages)


def _cases(examples: Sequence[tuple[Page, Sequence[Any]]]) -> tuple[list[Case], list[Page]]:
    pairs = list(examples) if isinstance(examples, list | tuple) else None
    if pairs is None or not all(
        isinstance(pair, list | tuple) and len(pair) == 2 and isinstance(pair[0], Page) for pair in pairs
    ):
        raise ExampleError("the examples are a list of pairs: [(page, [record, ...]), ...]")
    wishes: list[tuple[Page, Wish]] = []
    for number, (page, records) in enumerate(pairs, 1):
        called = f"page {number}" if page.name == "page" else page.name
        records = records if isinstance(records, list | tuple) else [records]
        if len(wishes) + len(records) > EXAMPLES:
            raise ExampleError(f"{called}: more than the limit of {EXAMPLES} examples; two or three are enough")
        wishes += [(page, wish_of(record, f"{called}, example {at}")) for at, record in enumerate(records, 1)]
    wishes = [(page, wish) for page, wish in wishes if any(wish.scalars())]
    if not wishes:
        raise ExampleError("there is no example to learn from; give at least one value that is on the page")
    check_agreement([wish for _, wish in wishes])
    bench, indexes = Bench(wishes[0][0]), {page: PageIndex(page) for page in dict.fromkeys(page for page, _ in wishes)}
    cases = [Case(wish, bench, indexes[page], page.document, {}) for page, wish in wishes]
    return cases, list(dict.fromkeys(page for page, _ in pairs))


def _merged(cases: list[Case]) -> list[Case]:
    """A single-record page may be given twice, but not with two records."""
    first: dict[Node, Case] = {}
    for case in cases:
        other = first.setdefault(case.context, case).wish
        if (other.values, other.names) != (case.wish.values, case.wish.names):
            raise ExampleError(
                f"the examples contradict each other: a page has one record,"
                f" but {other.where} and {case.wish.where} differ"
            )
    return list(first.values())


def _no_list(cases: Sequence[Case]) -> ExampleError:
    places = " and ".join(case.wish.where for case in cases[:2])
    return ExampleError(
        f"{places}: no element, run of elements or separator bounds one record here."
        " Check that the values of each example"
        " belong together; for plain text, mark up one record and use `studio markup`"
    )


def _listing(cases: Sequence[Case], contexts: Sequence[Node]) -> tuple[Listing, list[Case]] | None:
    """Of the ways to place the examples, the one that makes the best list."""
    best: tuple[float, Listing, list[Case]] | None = None
    ways = together([placings(case.finder, case.wish, case.within) for case in cases])
    for cost, marks in ways:
        if cost > ways[0][0] + 1.5 and best and best[1].score > len(cases) + 0.4:
            break
        placed = [
            case._replace(marked=marked)
            for at, (case, marked) in enumerate(zip(cases, marks, strict=True))
            if marked not in marks[:at]
        ]
        found = listing(
            cases[0].bench.page,
            contexts,
            list(map(_as_seen, placed)),
            {name for case in cases for name in case.wish.lists},
        )
        worth = found.sure / (1 + 0.6 * (cost - ways[0][0])) if found else 0.0
        if found and (best is None or worth > 1.3 * best[0]):
            best = (worth, found, placed)
    return best and best[1:]


def _as_seen(case: Case) -> Marked:
    return {
        name: [case.bench.inside(place, case.context) or place for place in places]
        for name, places in case.marked.items()
    }


def _list(found: tuple[Listing, list[Case]], contexts: Sequence[Node]) -> tuple[Property, list[Node]]:
    idea, cases = found
    bench = cases[0].bench
    container = container_of(bench.page, contexts, idea)
    records = bench.records(container, contexts)
    owners = {node: record for record in records for node in bench.members(record)}
    for case, start in zip(cases, idea.starts, strict=True):
        if start not in owners:
            raise ExampleError(f"the examples contradict each other: {case.wish.where} is in no list with the others")
    cases = [case._replace(context=owners[start]) for case, start in zip(cases, idea.starts, strict=True)]
    known = {case.context for case in cases}
    nodes: list[Node] = []
    junk = [
        record
        for record in records[:3] + records[3:][-3:]
        if record not in known and idea.is_junk(bench.members(record))
    ]
    silent = [cases[0]._replace(wish=Wish("", {}, {}, frozenset(), ()), context=record, marked={}) for record in junk]
    children = _children(
        cases + silent, [record for record in records if record not in known and record not in junk], nodes
    )
    name = bucket_name(list(elements(idea.starts)) if idea.boundary else [])
    memory = Memory(values=kept(bench.key(case.context) for case in cases))
    return with_lone_record(replace(container, name=name, children=children, memory=memory)), nodes


def _children(cases: Sequence[Case], others: Sequence[Node], nodes: list[Node]) -> tuple[Property, ...]:
    """`nodes` gains a node of each value."""
    names = dict.fromkeys(name for case in cases for name in case.wish.names)
    children = []
    for name in names:
        if any(case.wish.nested.get(name) for case in cases):
            children.append(_nested(name, cases, others, nodes))
        elif any(case.wish.values.get(name) for case in cases):
            children.append(_leaf(name, cases, others, nodes))
        else:
            raise ExampleError(
                f"{cases[0].wish.where}: {name!r} is empty in every example; give one record that has it"
            )
    return tuple(children)


def _nested(name: str, parents: Sequence[Case], others: Sequence[Node], nodes: list[Node]) -> Property:
    cases = [
        parent._replace(wish=wish, marked={})
        for parent in parents
        for wish in parent.wish.nested.get(name, ())
        if any(wish.scalars())
    ]
    if not cases:
        raise ExampleError(f"{parents[0].wish.where}: {name!r} is empty in every example; give one record that has it")
    if not any(name in parent.wish.lists for parent in parents):
        return Property(name=name, children=_children(cases, others, nodes))
    contexts = [*(parent.context for parent in parents), *others[:200]]
    found = _listing(cases, contexts)
    if found is None:
        raise _no_list(cases)
    container, inner = _list(found, contexts)
    nodes += inner
    return replace(container, name=name)


def _leaf(name: str, cases: Sequence[Case], others: Sequence[Node], nodes: list[Node]) -> Property:
    bench, cells = cases[0].bench, [_cell(name, case) for case in cases]
    many = any(name in case.wish.lists for case in cases)
    leaf = leaf_in(bench, name, cells, others, many)
    if many and (leaf is None or failures(bench, leaf, cells)):  # The example may list only some of the items.
        cells = [replace(cell, partial=True) for cell in cells]
        leaf = leaf_in(bench, name, cells, others, many) or united(bench, name, cells)
    failed = failures(bench, leaf, cells) if leaf else [cell for cell in cells if cell.options]
    if leaf is None or failed:
        raise _unlearnable(name, cases, cells, failed[0], leaf)
    nodes += [
        bench.runs.original(place.node)
        for cell in cells
        for option in cell.options[:3]
        for place in option[:1]
        if _is_shown(place)
    ][:1]
    examples = [
        (case.finder.page, cell.context, case.wish.values.get(name, []))
        for case, cell in zip(cases, cells, strict=True)
    ]
    return finished(bench, leaf, examples, others)


def _is_shown(place: Place) -> bool:
    return not place.json and place.element.closest("head") is None


def _cell(name: str, case: Case) -> Cell:
    values = case.wish.values.get(name)
    if not values:
        return Cell(case.context, firm=values is not None)
    meant = case.marked.get(name, ())
    options = options_of(case.finder, values, f"{case.wish.where}, {name}", case.within, meant)
    options = options or options_of(case.finder, values, f"{case.wish.where}, {name}", lambda place: True)
    taken = _TAKEN if case.marked else _TAKEN / 10  # On a single-record page, labels and names know better.
    others = {
        places[0] for other, places in _marked(case).items() if other != name and case.wish.values.get(other) == values
    }
    rivals = tuple(places[0] for other, places in case.marked.items() if other != name)
    return Cell(
        case.context,
        rivals=rivals,
        options=tuple((replace(first, cost=first.cost + taken * (first in others)), *rest) for first, *rest in options),
    )


def _marked(case: Case) -> Marked:
    """Where two values of a record are equal, each has a place of its own."""
    values = [tuple(values) for values in case.wish.values.values() if values]
    if case.marked or len(set(values)) == len(values):
        return case.marked
    return placings(case.finder, case.wish, case.within)[0].marked


def _unlearnable(
    name: str, cases: Sequence[Case], cells: list[Cell], failed: Cell, leaf: Property | None
) -> ExampleError:
    case = cases[cells.index(failed)]
    other = next((one for one, cell in zip(cases, cells, strict=True) if cell.options and cell is not failed), None)
    if leaf is None or other is None:
        return ExampleError(
            f"{case.wish.where}, {name}: no rule gives exactly this value; give it whole and in the page's order"
        )
    given = case.bench.values(leaf, [failed.context])[0]
    return ExampleError(
        f"the examples contradict each other: the rule for {name!r} in {other.wish.where} gives"
        f" {repr(', '.join(given)[:120]) if given else 'nothing'} in {case.wish.where}"
    )
