"""A wrapper from the values of some records."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from studio.features import remember
from studio.learn.assembly.finishing import kept
from studio.learn.assembly.landmarks import with_signs_at
from studio.learn.examples.example_pages import PageExample, one_for_each_page, page_examples
from studio.learn.examples.example_records import ExampleError, ExampleRecord
from studio.learn.examples.placement import Marked, placings, together
from studio.learn.examples.value_rules import learnt_leaf
from studio.learn.naming.buckets import bucket_name
from studio.learn.records.container_rules import container_of, with_lone_record
from studio.model import Memory, Property, Wrapper, validate
from studio.page import Node, Page
from studio.segment import ExampleSegmentation, segment_by_examples

_OFTEN = 10  # A value that is shown more often does not tell where its record is.


def learn(examples: Sequence[tuple[Page, Sequence[Any]]], many: bool | None = None, name: str = "wrapper") -> Wrapper:
    """Each page comes with some of its records. A page with none is one more sample to check the rules on."""
    cases, pages = page_examples(examples)
    documents = [page.document for page in pages]
    several = len({case.context for case in cases}) < len(cases)
    if many is False and several:
        cases = one_for_each_page(cases)
    found = _listing(cases, documents) if many is not False else None
    if found and (many or several or found[0].is_list):
        bucket, nodes = _first_list(found, cases, documents)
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


def _no_list(cases: Sequence[PageExample]) -> ExampleError:
    places = " and ".join(case.example.where for case in cases[:2])
    return ExampleError(
        f"{places}: no element, run of elements or separator bounds one record here."
        " Check that the values of each example"
        " belong together; for plain text, mark up one record and use `studio markup`"
    )


def _first_list(
    found: tuple[ExampleSegmentation, list[PageExample]], cases: Sequence[PageExample], contexts: Sequence[Node]
) -> tuple[Property, list[Node]]:
    """Examples that seem to contradict each other may only be misplaced, so their plainest places get a turn."""
    try:
        return _list(found, contexts)
    except ExampleError:
        if again := _listing(cases, contexts, plainest=True):
            with suppress(ExampleError):
                return _list(again, contexts)
        raise


def _vague(cases: Sequence[PageExample]) -> set[str]:
    """The names whose values may have been found in another record, or in a pager."""
    names = {
        name
        for name, values in cases[0].example.values.items()
        if all(one.example.values.get(name) == values for one in cases)
    }
    for case in cases:
        firsts = {name: values[0] for name, values in case.example.values.items() if values}
        names |= {
            name
            for name, value in firsts.items()
            if max(case.finder.count(value), len(case.finder.find(value))) > _OFTEN
        }
    return names if all(any(name not in names for name, _, _ in case.example.scalars()) for case in cases) else set()


def _listing(
    cases: Sequence[PageExample], contexts: Sequence[Node], plainest: bool = False
) -> tuple[ExampleSegmentation, list[PageExample]] | None:
    """Of the ways to place the examples, the one that makes the best list."""
    best: tuple[float, ExampleSegmentation, list[PageExample]] | None = None
    ways = together([placings(case.finder, case.example, case.within) for case in cases])
    ignored = _vague(cases) if plainest else set()
    for cost, marks in ways[: 1 if plainest else None]:
        if cost > ways[0][0] + 1.5 and best and best[1].support > len(cases) + 0.4:
            break
        placed = [
            case._replace(marked={name: places for name, places in marked.items() if name not in ignored})
            for at, (case, marked) in enumerate(zip(cases, marks, strict=True))
            if marked not in marks[:at]
        ]
        found = segment_by_examples(
            cases[0].tester.page,
            contexts,
            list(map(_as_seen, placed)),
            {name for case in cases for name in case.example.lists},
        )
        worth = found.sure_count / (1 + 0.6 * (cost - ways[0][0])) if found else 0.0
        if found and (best is None or worth > 1.3 * best[0]):
            best = (worth, found, placed)
    return best and best[1:]


def _as_seen(case: PageExample) -> Marked:
    return {
        name: [case.tester.inside(place, case.context) or place for place in places]
        for name, places in case.marked.items()
    }


def _list(
    found: tuple[ExampleSegmentation, list[PageExample]], contexts: Sequence[Node]
) -> tuple[Property, list[Node]]:
    idea, cases = found
    tester = cases[0].tester
    container = container_of(tester.page, contexts, idea)
    records = tester.records(container, contexts)
    owners = {node: record for record in records for node in tester.members(record)}
    for case, start in zip(cases, idea.starts, strict=True):
        if start not in owners:
            raise ExampleError(
                f"the examples contradict each other: {case.example.where} is in no list with the others"
            )
    cases = [case._replace(context=owners[start]) for case, start in zip(cases, idea.starts, strict=True)]
    known = {case.context for case in cases}
    nodes: list[Node] = []
    junk = [
        record
        for record in records[:3] + records[3:][-3:]
        if record not in known and idea.is_junk(tester.members(record))
    ]
    silent = [
        cases[0]._replace(example=ExampleRecord("", {}, {}, frozenset(), ()), context=record, marked={})
        for record in junk
    ]
    children = _children(
        cases + silent, [record for record in records if record not in known and record not in junk], nodes
    )
    name = bucket_name(idea.start_elements)
    memory = Memory(values=kept(tester.key(case.context) for case in cases))
    return with_lone_record(replace(container, name=name, children=children, memory=memory)), nodes


def _children(cases: Sequence[PageExample], others: Sequence[Node], nodes: list[Node]) -> tuple[Property, ...]:
    """`nodes` gains a node of each value."""
    names = dict.fromkeys(name for case in cases for name in case.example.names)
    children = []
    for name in names:
        if any(case.example.nested.get(name) for case in cases):
            children.append(_nested(name, cases, others, nodes))
        elif any(case.example.values.get(name) for case in cases):
            children.append(learnt_leaf(name, cases, others, nodes))
        else:
            raise ExampleError(
                f"{cases[0].example.where}: {name!r} is empty in every example; give one record that has it"
            )
    return tuple(children)


def _nested(name: str, parents: Sequence[PageExample], others: Sequence[Node], nodes: list[Node]) -> Property:
    cases = [
        parent._replace(example=example, marked={})
        for parent in parents
        for example in parent.example.nested.get(name, ())
        if any(example.scalars())
    ]
    if not cases:
        raise ExampleError(
            f"{parents[0].example.where}: {name!r} is empty in every example; give one record that has it"
        )
    if not any(name in parent.example.lists for parent in parents):
        return Property(name=name, children=_children(cases, others, nodes))
    contexts = [*(parent.context for parent in parents), *others[:200]]
    found = _listing(cases, contexts)
    if found is None:
        raise _no_list(cases)
    container, inner = _list(found, contexts)
    nodes += inner
    return replace(container, name=name)
