"""Earlier versions, and the changes between any two, from the latest records and the stored differences."""

from collections.abc import Iterator, Sequence
from itertools import chain

from studio.datasets.comparing.comparison import Changes, match_equal
from studio.datasets.comparing.identity_finding import find_identity
from studio.datasets.comparing.matching import Matching
from studio.datasets.comparing.noise_finding import find_noise
from studio.datasets.history.database import DatasetConnection
from studio.datasets.history.version import Version
from studio.datasets.identity import Identity
from studio.datasets.layout import Alignment
from studio.datasets.limits import SAMPLE_RECORDS
from studio.datasets.lines import LineFile, first_records
from studio.errors import StudioError
from studio.model import Property


def latest_of(database: DatasetConnection, version: Version) -> Version:
    """Return the latest version of the same dataset."""
    kept = "SELECT 1 FROM dataset_versions WHERE owner = ? AND number = ? AND time = ?"
    if not database.rows(kept, version.owner, version.number, version.time):
        raise StudioError(f"run {version.number} is no longer kept")
    return database.versions(version.owner, version.dataset, 1)[0]


def lines_of(database: DatasetConnection, version: Version) -> Iterator[bytes]:
    """Return the latest records with those that have gone since the version, less those that have come since."""
    latest = latest_of(database, version)
    since = (version.number + 1, latest.number)
    ever = LineFile(chain(database.blocks(version, "records"), database.blocks(version, "gone", *since)))
    return _without_equal(LineFile(database.blocks(version, "come", *since)), ever, latest).unmatched_new()


def changes_between(database: DatasetConnection, old: Version, new: Version, chosen: Sequence[str] | None) -> Changes:
    """Compare all that has gone between two versions with all that has come. What did both cancels out."""
    latest_of(database, old)
    latest = latest_of(database, new)
    first, last = sorted((old.number, new.number))
    gone, come = (LineFile(database.blocks(new, part, first + 1, last)) for part in ("gone", "come"))
    matching = _without_equal(gone, come, latest) if old.number <= new.number else _without_equal(come, gone, latest)
    identity = identity_of(database, new, chosen, Alignment(old.layout, new.layout).shared)
    return Changes(matching, old.layout, new.layout, latest.noise, identity)


def identity_of(
    database: DatasetConnection,
    version: Version,
    chosen: Sequence[str] | None = None,
    fields: Sequence[Property] | None = None,
) -> Identity:
    """Return the chosen or the stored identity if it lies within `fields`, and else find one there."""
    fields = version.bucket.children if fields is None else fields
    for identity in (Identity(tuple(chosen), is_chosen=True) if chosen else None, version.identity):
        if identity and set(identity.columns) <= {prop.name for prop in fields}:
            return identity
    sample = first_records(lines_of(database, version), SAMPLE_RECORDS)
    return find_identity(fields, [], sample, version.noise | find_noise(fields, [], sample))


def _without_equal(old: LineFile, new: LineFile, latest: Version) -> Matching:
    """Pair equal records by the latest noise, which includes all that was left out when they were stored."""
    matching = Matching(old, new)
    matching.match()
    match_equal(matching, latest.noise)
    return matching
