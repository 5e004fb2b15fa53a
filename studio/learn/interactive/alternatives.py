"""The other rules that a property could have, each with what it finds on every sample."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from studio.learn.interactive.corrections import record_weights
from studio.learn.interactive.matches import WrapperMatches, is_container, relocated
from studio.learn.ranking.sampling import varied
from studio.learn.ranking.search import RuleSearch
from studio.learn.records.container_search import ContainerSearch
from studio.learn.records.containers import as_container
from studio.model import Property, Trail, Wrapper
from studio.model.edits import get, put
from studio.page import Page

_OFFERED = 8
_PER_COUNT = 3  # Rules offered that find the same.
_TRIED = 150


@dataclass(frozen=True)
class Alternative:
    wrapper: Wrapper  # With this rule in place.
    rule: str
    counts: tuple[int, ...]  # Records or values, on each page.
    current: bool


def alternatives(wrapper: Wrapper, trail: Trail, pages: Sequence[Page]) -> list[Alternative]:
    """The present rule first, then the safest others that still give the examples."""
    if not pages:
        return []
    workings, prop = WrapperMatches(wrapper, pages), get(wrapper, trail)
    others = _containers(workings, prop, trail) if is_container(prop, trail) else _leaves(workings, prop, trail)
    found: dict[str, Alternative] = {}
    for other in (prop, *others):
        rule = described(other)
        if rule in found or len(found) == _OFFERED:
            continue
        counts = _counts(workings, other, trail, pages)
        if sum(one.counts == counts for one in found.values()) < _PER_COUNT:
            found[rule] = Alternative(put(wrapper, trail, other), rule, counts, other is prop)
    return list(found.values())


def described(prop: Property) -> str:
    """A rule in one line, with its other layouts."""
    parts = [
        prop.column and f"column {prop.column!r}",
        prop.expression,
        prop.attribute and f"@{prop.attribute}",
        prop.json and f"JSON {prop.json}",
        *(f"{step.do} {step.pattern}" for step in prop.steps if step.pattern),
        *(f"or {described(layout)}" for layout in prop.otherwise),
    ]
    return "  ".join(part for part in parts if part) or ("the whole page" if prop.children else "the record's text")


def _containers(workings: WrapperMatches, container: Property, trail: Trail) -> Iterator[Property]:
    records, contexts = workings.records(trail), workings.records(trail[:-1])
    if not container.many or not records or (container.run and container.run.between):
        return
    weights = record_weights(workings, container, records, contexts)
    selection = ContainerSearch(contexts, weights, thorough=True)
    example = max(weights, key=weights.__getitem__)
    for route in selection.ranked()[:_TRIED]:
        if example in selection.matches[route] and route.cost + route.doubt < 6:
            rule = as_container(route)
            yield replace(container, css=rule.css, xpath=rule.xpath, mark=None)


def _leaves(workings: WrapperMatches, leaf: Property, trail: Trail) -> Iterator[Property]:
    records = workings.records(trail[:-1])
    cells = [cell for cell in workings.cells(leaf, records) if cell.options]
    if not cells:
        return
    others = [record for record in records if record != cells[0].context]
    search = RuleSearch(workings.tester, leaf.name, cells[:1], varied(others, others), leaf.many, slack=12.0)
    search.search(cells[0])
    yield from (
        relocated(leaf, fit.prop)
        for fit in sorted(search.fits, key=lambda fit: fit.cost)[:_TRIED]
        if not fit.prop.steps
    )


def _counts(workings: WrapperMatches, prop: Property, trail: Trail, pages: Sequence[Page]) -> tuple[int, ...]:
    contexts = workings.records(trail[:-1])
    found = (
        workings.tester.evaluator.column(replace(prop, follow=()), contexts)
        if prop.children or not is_container(prop, trail)
        else [workings.under(prop, [one]) for one in contexts]
    )
    counts = dict.fromkeys(pages, 0)
    for context, value in zip(contexts, found, strict=True):
        counts[workings.page_of(context)] += len(value) if isinstance(value, list) else value is not None
    return tuple(counts[page] for page in pages)
