"""Teaches an existing wrapper the page that a site shows where a search has one hit."""

from dataclasses import replace

from studio.discover.proposals import propose
from studio.extract import extract
from studio.model import Property, Wrapper
from studio.page import Page

_PROPOSALS = 3
_KEYS = 2  # With fewer, a page with no hits would pass for one, by its heading.


def with_single_hit_layout(wrapper: Wrapper, listing: Page, hit: Page) -> Wrapper | None:
    """Return the wrapper with a further layout that reads the page `hit`, or None if none is found.

    Discovery finds the layout. A column of it takes the name of the wrapper's column that has the same values on the
    list page.
    """
    bucket, own_columns = wrapper.buckets[0], _columns(wrapper, listing)
    for proposal in propose([listing, hit], limit=_PROPOSALS):
        names = {values: name for name, values in _columns(proposal.wrapper, listing).items()}
        for layout in proposal.wrapper.buckets[0].otherwise[-1:]:
            discovered = {child.name: child for child in layout.children}
            pairs = ((name, discovered.get(names.get(values, ""))) for name, values in own_columns.items())
            children = tuple(replace(child, name=name) for name, child in pairs if child)
            if sum(child.key for child in children) >= _KEYS:
                learnt = replace(bucket, otherwise=(*bucket.otherwise, Property(children=children)))
                return replace(wrapper, buckets=(learnt, *wrapper.buckets[1:]))
    return None


def _columns(wrapper: Wrapper, page: Page) -> dict[str, str]:
    """Return each column's values as one text, by which columns can be compared."""
    records = extract(wrapper, page).records
    if not records:
        return {}
    return {name: repr([record.get(name) for record in records]) for name in records[0]}
