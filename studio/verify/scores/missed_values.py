"""Values that are still on a single-record page, though the wrapper no longer gives them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from studio import features
from studio.extract import Record
from studio.features import abridged, squeezed
from studio.model import Fingerprint, Property
from studio.model.masks import digest_of, is_mask, masked
from studio.page import Page
from studio.verify.columns import items_of
from studio.verify.limits import SEARCHED_ELEMENTS

_TELLING = 12  # Characters of a text that is not on a page by chance, as an old price beside the new one is.
_UNIQUE = 80  # Characters of a value that no other record would have.


def missed_values(bucket: Property, record: Record, page: Page) -> list[str] | None:
    """The names of the properties whose values the record misses; None where too little is remembered to tell.

    There are two ways to tell. The page's structured data still has a value where it had the property's. Or this is one
    of the sample pages, and it still shows the remembered value.
    """
    known = _fingerprints(bucket)
    if bucket.many or not known:
        return None
    given = {name: [str(item) for item in items_of([record], name)] for name in known}
    missing = {name for name in known if not given[name]}
    same = {name for name in known.keys() - missing if _are_remembered(given[name], known[name])}
    texts = known.keys() & {prop.name for prop in bucket.children if prop.value_type == "text"}
    missed = _still_stated({name: known[name] for name in missing}, page)
    if any(_identifies(known[name], given[name], page) for name in same & texts):
        altered = {name for name in texts - same if known[name].length >= _TELLING}
        missed |= {name for name in missing | altered if _still_shown(known[name].values, page)}
    return sorted(missed)


def _fingerprints(bucket: Property) -> dict[str, Fingerprint]:
    found = {prop.name: prop.memory.traits for prop in bucket.children if prop.memory and not prop.children}
    return {name: fingerprint for name, fingerprint in found.items() if fingerprint and fingerprint.values}


def _are_remembered(texts: Sequence[str], fingerprint: Fingerprint) -> bool:
    remembered = set(map(squeezed, fingerprint.values))
    return all(key in remembered or _telling_mask(key) in remembered for key in _keys(texts))


def _telling_mask(key: str) -> str | None:
    """Its mask, unless that has no digest and so fits every text of the same shape."""
    return masked(key) if digest_of(key) else None


def _identifies(fingerprint: Fingerprint, texts: Sequence[str], page: Page) -> bool:
    """Whether no other record would have this value: it is long, or it is what the page is called."""
    return sum(map(len, texts)) >= _UNIQUE or (fingerprint.length >= _TELLING and page.title.startswith(texts[0]))


def _still_stated(missing: Mapping[str, Fingerprint], page: Page) -> set[str]:
    if not any(fingerprint.twins for fingerprint in missing.values()):
        return set()
    addresses = {statement.address for statement in features.features_of(page).statements} - {"<title>"}
    return {name for name, fingerprint in missing.items() if not addresses.isdisjoint(fingerprint.twins)}


def _still_shown(remembered: Sequence[str], page: Page) -> bool:
    """Whether the page has all of these values. A mask is only found as the whole text of an element or a statement."""
    stated = [value for statement in features.features_of(page).statements for value in statement.values]
    if any(map(is_mask, remembered)):
        texts = (element.text for element in islice(page.document.iter_elements(), SEARCHED_ELEMENTS))
        return set(map(squeezed, remembered)) <= set(map(_telling_mask, {*_keys(texts), *_keys(stated)}))
    text = squeezed(page.document.text + "".join(stated))
    return all(part in text for key in _keys(remembered) for part in key.split("…"))


def _keys(texts: Iterable[str]) -> list[str]:
    return [squeezed(abridged(text)) for text in texts]
