"""Gives each property of a wrapper the fingerprint that it has on sample pages."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from studio.extract import Sourced, SourcedRecord, trace
from studio.features.fingerprint.columns import Sighting, fingerprint_of
from studio.features.fingerprint.layout import layout_of
from studio.features.fingerprint.surroundings import heading_of, path_of, shared_path
from studio.features.page_features import features_of
from studio.features.samples import spread, squeezed
from studio.model import Fingerprint, Memory, Property, Trail, Wrapper, edits
from studio.page import Page, visible_text

_RECORDS = 200  # Read of one container.
_VALUES = 12  # Kept of a property,
_ITEMS = 40  # and of one that is a list.
_PATHS = 3  # Records whose paths are compared.
_TWINS = 6
_LAYOUTS = 3
Row = tuple[Page, Any]  # A traced record and its page.


def remember(wrapper: Wrapper, *pages: Page) -> Wrapper:
    """The wrapper with the fingerprints that its properties have on these pages, among which may be detail pages.

    A property that has no value on these pages keeps what it knew.
    """
    results = [(page, trace(wrapper, page, raw=True)) for page in pages]
    others = [page for page, result in results if not result.records]
    buckets = []
    for bucket in wrapper.buckets:
        rows = spread([(page, record) for page, result in results for record in result[bucket.name]], _RECORDS)
        if bucket.children:
            known = _container(bucket, rows, len(rows), others)
        else:  # Each of its values is a record.
            values = [(page, [record[bucket.name] for record in result[bucket.name]]) for page, result in results]
            known = _child(bucket, [(page, {bucket.name: own}) for page, own in values], others)
        samples = list(dict.fromkeys(page for page, _ in rows))[:_LAYOUTS]
        if rows and known.memory and known.memory.traits:
            known = _with(known, replace(known.memory.traits, layout=" ".join(dict.fromkeys(map(layout_of, samples)))))
        buckets.append(known)
    return replace(wrapper, buckets=tuple(buckets))


def remember_at(wrapper: Wrapper, container: Trail, *pages: Page) -> Wrapper:
    """As `remember`, for pages on which this container or link has its properties.

    Behind a link, the levels above keep what they knew, since their rules may match something else on such pages.
    """
    for depth in range(len(container), 0, -1):
        link = edits.get(wrapper, container[:depth])
        if link.follow and not link.click:
            return edits.put(wrapper, container[:depth], _with_follow_remembered(link, pages))
    return remember(wrapper, *pages)


def _with_follow_remembered(link: Property, pages: Sequence[Page]) -> Property:
    detail = remember(Wrapper(buckets=(Property(name=link.name, children=link.follow),)), *pages)
    return replace(link, follow=detail.buckets[0].children)


def _container(prop: Property, rows: Sequence[Row], count: int, others: Sequence[Page], filled: float = 1) -> Property:
    prop = replace(prop, children=tuple(_child(child, rows, others) for child in prop.children))
    if not rows:
        return prop
    page, record = rows[0]
    traits = Fingerprint(count=count, filled=round(filled, 2))
    if prop.many and isinstance(record, SourcedRecord) and record.nodes:
        lengths = sorted(sum(map(len, map(visible_text, one.nodes))) for _, one in spread(rows, _VALUES))
        first = record.nodes[0]
        path = shared_path([path_of(one.nodes[0]) for _, one in spread(rows, _PATHS) if one.nodes])
        traits = replace(traits, path=path, heading=heading_of(first, page), length=lengths[len(lengths) // 2])
    return _with(prop, traits)


def _child(prop: Property, rows: Sequence[Row], others: Sequence[Page]) -> Property:
    held = [(page, record, value) for page, record in rows if (value := record.get(prop.name))]
    if prop.children:
        inner = [(page, one) for page, _, value in held for one in (value if prop.many else [value])]
        return _container(
            prop, spread(inner, _RECORDS), min(len(inner), _RECORDS), others, len(held) / (len(rows) or 1)
        )
    if prop.follow and others:
        prop = _with_follow_remembered(prop, others)
    sightings = [_sighting(prop, *one) for one in held]
    if not sightings:
        return prop
    traits = fingerprint_of(sightings, len(rows), _ITEMS if prop.is_list else _VALUES)
    alone = sum(page is sightings[0].page for page, _ in rows) == 1
    return _with(prop, replace(traits, twins=_twins(sightings[0])) if alone else traits)


def _sighting(prop: Property, page: Page, record: Any, traced: Any) -> Sighting:
    value, node = (traced.value, traced.node) if isinstance(traced, Sourced) else (traced, None)
    nodes = getattr(record, "nodes", ()) or (page.document,)
    texts = [str(text) for text in (value if isinstance(value, list) else [value])]
    shown = not (prop.attribute or prop.json or prop.value_type in ("link", "image"))
    if shown and len(nodes) > 1 and node in (None, nodes[0]):  # A text of a run is traced to the run's start.
        node = next((member for member in nodes if squeezed(texts[0]) in squeezed(member.text)), node)
    return Sighting(page, nodes, node or nodes[0], texts, shown)


def _twins(sighting: Sighting) -> tuple[str, ...]:
    """The addresses at which the page's structured data has the same values."""
    wanted = tuple(map(squeezed, sighting.texts))
    same = (s.address for s in features_of(sighting.page).statements if tuple(map(squeezed, s.values)) == wanted)
    return tuple(dict.fromkeys(same))[:_TWINS]


def _with(prop: Property, traits: Fingerprint) -> Property:
    return replace(prop, memory=replace(prop.memory or Memory(), traits=traits))
