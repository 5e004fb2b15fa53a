"""Finds what identifies a record, from samples of one version or two."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from itertools import combinations

import orjson

from studio.datasets.change import Record
from studio.datasets.comparing.noise_finding import are_links, are_positions
from studio.datasets.identity import Identity
from studio.datasets.limits import IDENTITY_COLUMNS
from studio.datasets.noise import Noise
from studio.model import Property
from studio.values import infer_type


class _Role(IntEnum):
    """What a column may be to an identity, the likeliest first."""

    ID = auto()
    LINK = auto()
    CODE = auto()
    TITLE = auto()
    TEXT = auto()
    DATE = auto()
    PART = auto()  # Only together with others.
    IMAGE = auto()
    PROSE = auto()


_ID_NAME = re.compile(
    r"(?i:(.*[ _-])?(id|uuid|guid|sku|isbn|ean|gtin|upc|asin|doi|vin|code|ref|reference))|.*[a-z]I[dD]"
)
_TITLE_NAME = re.compile(r"title|name|headline|heading|subject", re.IGNORECASE)
_CODE = re.compile(r"[A-Z]+[-_/.]?\d[\w/.-]*|\d{5,}|[\da-f-]{16,}")
_MEASURE = re.compile(r"\W{0,3}\d[\d.,: ]*\W{0,2}[^\W\d]{0,8}\W?")  # Such as "12 kg", "4.5%" or "17 points".
_YEAR = re.compile(r"1[5-9]\d\d|20\d\d")
_SHARES = {
    "nearly unique": 0.9,  # Of the distinct records, that a key tells apart.
    "lasting": 0.8,  # Of the keys that the most lasting candidate finds in both versions.
    "repeating": 0.5,  # At most so many distinct numbers for each row make a dimension, such as a season.
}
_PROSE_CHARACTERS = 120
_COMBINED_COLUMNS = 8  # The likeliest columns, that are tried together.


def find_identity(
    fields: Sequence[Property],
    old: Sequence[Record],
    new: Sequence[Record],
    noise: Noise,
    earlier: Identity | None = None,
) -> Identity:
    """Return the likeliest columns that tell the records apart, and that last from `old`, which may be empty, to `new`.

    The `earlier` identity stays for as long as it does both.
    """
    samples = [_distinct(records, noise) for records in (old, new) if records]
    roles = _roles(fields, samples, noise)
    candidates = list(_candidates(roles, len(fields)))
    if earlier in candidates and earlier:
        candidates.insert(0, earlier)
    lasting = _unique_candidates(candidates, samples, roles)
    most = max(lasting.values(), default=0)
    found = next((one for one, count in lasting.items() if count >= _SHARES["lasting"] * most), Identity())
    is_named = bool(found.columns) and (most > 0 or roles[found.columns[0]] <= _Role.LINK)
    return Identity(is_single=True) if len(old) <= len(new) == 1 and not is_named else found


def _distinct(records: Sequence[Record], noise: Noise) -> list[Record]:
    return list({orjson.dumps(record): record for record in map(noise.removed_from, records)}.values())


def _roles(fields: Sequence[Property], samples: Sequence[Sequence[Record]], noise: Noise) -> dict[str, _Role]:
    roles = {}
    for prop in fields:
        if samples and not (prop.children or prop.many or prop.name in noise.ignored):
            texts = [str(record[prop.name]) for record in samples[-1] if record.get(prop.name) is not None]
            if texts and (role := _role(prop, texts)):
                roles[prop.name] = role
    return dict(sorted(roles.items(), key=lambda item: item[1]))


def _role(prop: Property, texts: list[str]) -> _Role | None:
    """Return the column's role; None for a measure or a position, which is what changes about a record."""
    if _ID_NAME.fullmatch(prop.name):
        return _Role.ID
    if are_links(prop, texts):
        return _Role.IMAGE if prop.type == "image" else _Role.LINK
    if prop.type in ("money", "number") or are_positions(texts):
        return None
    if prop.type == "date" or all(map(_YEAR.fullmatch, texts)):
        return _Role.DATE
    if prop.type == "text" and all(map(_CODE.fullmatch, texts)):
        return _Role.CODE
    if _TITLE_NAME.search(prop.name):
        return _Role.TITLE
    if prop.type == "integer" or all(map(_MEASURE.fullmatch, texts)):
        return _Role.PART if len(set(texts)) <= _SHARES["repeating"] * len(texts) else None
    if sum(map(len, texts)) > _PROSE_CHARACTERS * len(texts):
        return _Role.PROSE
    return None if infer_type(texts[:20]) == "money" else _Role.TEXT


def _candidates(roles: dict[str, _Role], columns: int) -> Iterator[Identity]:
    """Yield identities, the likeliest first. All columns together are none, since such a record could never change."""
    for name, role in roles.items():
        if role is _Role.LINK:
            yield Identity((name,), by_number=True)
        if role < _Role.PART:
            yield Identity((name,))
    parts = [name for name, role in roles.items() if role <= _Role.PART][:_COMBINED_COLUMNS]
    for size in range(2, min(IDENTITY_COLUMNS, columns - 1) + 1):
        yield from map(Identity, combinations(parts, size))
    yield from (Identity((name,)) for name, role in roles.items() if role > _Role.PART)


def _unique_candidates(
    candidates: Sequence[Identity], samples: Sequence[Sequence[Record]], roles: dict[str, _Role]
) -> dict[Identity, int]:
    """Return those that tell all records apart, or else nearly all, each with the number of keys that last."""
    unique: dict[Identity, int] = {}
    nearly: dict[Identity, int] = {}
    for candidate in candidates:
        if any(set(found.columns) < set(candidate.columns) for found in unique):
            continue
        keys = [set(map(candidate.key, records)) - {None} for records in samples]
        share = min(len(found) / len(records) for found, records in zip(keys, samples, strict=True))
        is_own_key = all(roles[name] <= _Role.LINK for name in candidate.columns) and not candidate.by_number
        if share == 1 or (share >= _SHARES["nearly unique"] and not candidate.by_number):
            (unique if share == 1 or is_own_key else nearly)[candidate] = len(keys[0] & keys[-1])
    return unique or nearly
