"""The changes between two sets of records."""

from array import array
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cached_property

import orjson

from studio.datasets.change import Change, Counts, Record
from studio.datasets.comparing.matching import Matching, Pairs
from studio.datasets.identity import Identity
from studio.datasets.layout import Alignment, Layout
from studio.datasets.noise import Noise
from studio.values import read_date, without_ages

NO_PARTNER = -1


def match_equal(matching: Matching, noise: Noise) -> Pairs:
    """Pair the records that differ only in noise."""
    return matching.match(lambda line: noise.fingerprint(orjson.loads(line)))


class Changes:
    """Iterates over the added and changed records in their order, and then over the removed ones.

    `matching` holds the two sides, with the equal records paired already.
    """

    def __init__(self, matching: Matching, old: Layout, new: Layout, noise: Noise, identity: Identity) -> None:
        self.identity, self.bucket = identity, new.bucket
        self._matching, self._noise, self._aligned = matching, noise, Alignment(old, new)
        if not self._aligned.is_same and self._aligned.shared:
            matching.match(
                lambda line: noise.fingerprint(self._aligned.old(orjson.loads(line))),
                lambda line: noise.fingerprint(self._aligned.new(orjson.loads(line))),
            )
        self._partners = partners_of(matching, self._match_identities())

    def __iter__(self) -> Iterator[Change]:
        matching = self._matching
        for line, partner, is_left in zip(matching.new, self._partners, matching.new_left, strict=True):
            if is_left:
                yield Change("added", orjson.loads(line))
            elif partner != NO_PARTNER:
                record = orjson.loads(line)
                if before := self._before(orjson.loads(matching.old[partner]), record):
                    yield Change("changed", record, before)
        for line in matching.unmatched_old():
            yield Change("removed", self._aligned.as_new(orjson.loads(line)))

    @cached_property
    def counts(self) -> Counts:
        return Counts.of(self)

    def _match_identities(self) -> Pairs:
        identity, clean = self.identity, self._noise.removed_from
        return self._matching.match(
            lambda line: identity.key(clean(self._aligned.old(orjson.loads(line)))),
            lambda line: identity.key(clean(orjson.loads(line))),
        )

    def _before(self, old: Record, new: Record) -> Record:
        old = self._aligned.old(old)
        return {name: old[name] for name in differing(old, self._aligned.new(new), self._noise)}


def partners_of(matching: Matching, pairs: Pairs) -> "array[int]":
    """Return, for each new line, the number of the old one that these pairs give it."""
    partners = array("i", [NO_PARTNER]) * matching.new.count
    for old, new in zip(*pairs, strict=True):
        partners[new] = old
    return partners


def differing(old: Record, new: Record, noise: Noise) -> list[str]:
    """Return the names of the properties whose values differ in more than noise."""
    unequal = [name for name, value in old.items() if value != new.get(name)]
    before, after = (noise.removed_from({name: record.get(name) for name in unequal}) for record in (old, new))
    return [name for name in unequal if before[name] != after[name] and not _is_age_dated(old[name], new.get(name))]


def _is_age_dated(old: object, new: object) -> bool:
    """Return whether an age has given way to a date, as "6 days ago" does to "3 Jan 2024" on many sites."""
    if not (isinstance(old, str) and isinstance(new, str)):
        return False
    return not without_ages(old).strip() and bool(old and read_date(new, "DMY", now=datetime.now(UTC)))
