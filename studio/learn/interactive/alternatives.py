"""The other rules that a property could have, each with what it finds on every sample."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from studio.learn.interactive.matches import WrapperMatches, is_container, relocated
from studio.learn.interactive.record_corrections import record_weights
from studio.learn.ranking.sampling import varied
from studio.learn.ranking.search import RuleSearch
from studio.learn.records.container_search import ContainerSearch
from studio.learn.selectors.weights import MARGINS, OFFERED_SELECTOR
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
    """Return the present rule, then the safest others that still give the examples."""
    if not pages:
        return []
    matches, prop = WrapperMatches(wrapper, pages), get(wrapper, trail)
    others = _containers(matches, prop, trail) if is_container(prop, trail) else _leaves(matches, prop, trail)
    found: dict[str, Alternative] = {}
    for other in (prop, *others):
        rule = described(other)
        if rule in found or len(found) == _OFFERED:
            continue
        counts = _counts(matches, other, trail, pages)
        if sum(one.counts == counts for one in found.values()) < _PER_COUNT:
            found[rule] = Alternative(put(wrapper, trail, other), rule, counts, other is prop)
    return list(found.values())


def described(prop: Property) -> str:
    """Return a rule in one line, with its other layouts."""
    parts = [
        prop.column and f"column {prop.column!r}",
        prop.expression,
        prop.attribute and f"@{prop.attribute}",
        prop.json and f"JSON {prop.json}",
        *(f"{step.do} {step.pattern}" for step in prop.steps if step.pattern),
        *(f"or {described(layout)}" for layout in prop.otherwise),
    ]
    return "  ".join(part for part in parts if part) or ("the whole page" if prop.children else "the record's text")


def _containers(matches: WrapperMatches, container: Property, trail: Trail) -> Iterator[Property]:
    records, contexts = matches.records(trail), matches.records(trail[:-1])
    if not container.many or not records or (container.run and container.run.between):
        return
    weights = record_weights(matches, container, records, contexts)
    search = ContainerSearch(contexts, weights, thorough=True)
    example = max(weights, key=weights.__getitem__)
    for selector in search.ranked()[:_TRIED]:
        if example in search.matches[selector] and selector.unconfirmed_cost < OFFERED_SELECTOR:
            rule = selector.rule
            yield replace(container, css=rule.css, xpath=rule.xpath, mark=None)


def _leaves(matches: WrapperMatches, leaf: Property, trail: Trail) -> Iterator[Property]:
    records = matches.records(trail[:-1])
    examples = [example for example in matches.examples(leaf, records) if example.options]
    if not examples:
        return
    others = [record for record in records if record != examples[0].context]
    search = RuleSearch(
        matches.tester, leaf.name, examples[:1], varied(others, others), leaf.many, slack=MARGINS["alternative"]
    )
    search.search(examples[0])
    for fit in sorted(search.fits, key=lambda fit: fit.cost)[:_TRIED]:
        if not fit.prop.steps:
            yield relocated(leaf, fit.prop)


def _counts(matches: WrapperMatches, prop: Property, trail: Trail, pages: Sequence[Page]) -> tuple[int, ...]:
    """Return how many records or values the property gives on each page."""
    contexts = matches.records(trail[:-1])
    if is_container(prop, trail) and not prop.children:
        found = [matches.under(prop, [context]) for context in contexts]
    else:
        found = matches.tester.evaluator.column(replace(prop, follow=()), contexts)
    counts = dict.fromkeys(pages, 0)
    for context, value in zip(contexts, found, strict=True):
        counts[matches.page_of(context)] += len(value) if isinstance(value, list) else value is not None
    return tuple(counts[page] for page in pages)
