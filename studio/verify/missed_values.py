"""Values that are still on a single-record page, though the wrapper no longer gives them."""

from collections.abc import Iterator, Mapping

from studio.extract import Record
from studio.learn.remembering.samples import abridged, squeezed
from studio.model import Property
from studio.model.traits import Traits
from studio.page import Page
from studio.verify.columns import items_of

_TELLING = 12  # Characters of a text that is not on a page by chance, as an old price beside the new one is.
_UNIQUE = 80


def stranded(bucket: Property, record: Record, page: Page) -> list[str] | None:
    """The names of their properties; None where the wrapper remembers too little to tell."""
    known = {p.name: t for p in bucket.children if not p.children and p.memory and (t := p.memory.traits) and t.values}
    if bucket.many or not known:
        return None
    given = {name: items_of([record], name) for name in known}
    same = {name for name in known if given[name] and set(_keys(given[name])) <= set(_keys(known[name].values))}
    texts = {prop.name for prop in bucket.children if prop.value_type == "text"}
    is_sample = any(_identifies(known[name], given[name], page) for name in same & texts)
    missing = {name: known[name] for name in known if not given[name]}
    altered = {name: known[name] for name in known.keys() & texts - same if known[name].length >= _TELLING}
    doubtful = missing | altered if is_sample else missing
    return sorted(set(_still_there(doubtful, missing, is_sample, page))) if doubtful else []


def _identifies(traits: Traits, texts: list[str], page: Page) -> bool:
    """No other record would have this value: it is long, or it is what the page is called."""
    return sum(map(len, texts)) >= _UNIQUE or (traits.length >= _TELLING and page.title.startswith(texts[0]))


def _keys(values: list[object] | tuple[str, ...]) -> list[str]:
    return [squeezed(abridged(str(value))) for value in values]


def _still_there(
    doubtful: Mapping[str, Traits], missing: Mapping[str, Traits], is_sample: bool, page: Page
) -> Iterator[str]:
    """The page states a missing value for machines as before; or it is a sample page, and has the remembered one."""
    from studio.features import features_of

    if not (is_sample or any(traits.twins for traits in missing.values())):
        return
    statements = list(features_of(page).statements)
    addresses = {statement.address for statement in statements} - {"<title>"}
    yield from (name for name, traits in missing.items() if not addresses.isdisjoint(traits.twins))
    if is_sample:
        text = squeezed(page.document.text + "".join(value for one in statements for value in one.values))
        for name, traits in doubtful.items():
            if all(part in text for value in _keys(traits.values) for part in value.split("…")):
                yield name
