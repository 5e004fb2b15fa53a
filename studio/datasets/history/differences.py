"""Stores what a new version changes about the one before."""

from dataclasses import replace

from studio.datasets.change import Record
from studio.datasets.comparing.comparison import Changes, match_equal
from studio.datasets.comparing.identity_finding import find_identity
from studio.datasets.comparing.matching import Matching
from studio.datasets.comparing.noise_finding import find_noise
from studio.datasets.history.database import DatasetConnection
from studio.datasets.history.version import Version
from studio.datasets.layout import Alignment
from studio.datasets.limits import SAMPLE_RECORDS
from studio.datasets.lines import LineFile, first_records
from studio.datasets.noise import Noise


def store_differences(database: DatasetConnection, previous: Version, version: Version, lines: LineFile) -> Version:
    """Return the version with its noise, identity and counts. Records that differ only in noise are not stored."""
    matching = Matching(LineFile(database.blocks(previous, "records")), lines)
    aligned = Alignment(previous.layout, version.layout)
    old = list(map(aligned.old, first_records(matching.old, SAMPLE_RECORDS)))
    new = list(map(aligned.new, first_records(matching.new, SAMPLE_RECORDS)))
    matching.match()
    ages = find_noise(aligned.shared, [], _differing_records(matching)).ages
    noise = version.noise | find_noise(aligned.shared, old, new) | Noise(ages=ages)
    match_equal(matching, noise)
    gone, come = LineFile(matching.unmatched_old()), LineFile(matching.unmatched_new())
    database.write(version, "gone", gone)
    database.write(version, "come", come)
    identity = version.identity or find_identity(aligned.shared, old, new, noise, previous.identity)
    changes = Changes(Matching(gone, come), previous.layout, version.layout, noise, identity)
    return replace(version, noise=noise, identity=identity, counts=changes.counts)


def _differing_records(matching: Matching) -> list[Record]:
    """Return some of them, since the few recent rows that state an age may lie anywhere in a long list."""
    return first_records(matching.unmatched_new(), SAMPLE_RECORDS // 5)
