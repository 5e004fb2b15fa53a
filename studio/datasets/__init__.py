"""A wrapper's records over time: what identifies a record, the versions of a dataset, and what changed between them.

A *dataset* is what one wrapper gives for one query, and each complete run is a *version* of it.

    store = DatasetStore()                         # Or a file, a postgresql:// address, or an engine.
    latest = store.versions(owner_of(wrapper))[0]
    for change in store.changes(latest):           # Against the version before, or `since` any earlier one.
        print(change.kind, change.record, change.before)

`history/` records and stores versions. `comparing/` matches the records of two, and knows nothing of the store.
"""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.datasets.change import Change, Counts
    from studio.datasets.change_files import change_records, write_changes
    from studio.datasets.comparing.comparison import Changes
    from studio.datasets.comparing.identity_finding import find_identity
    from studio.datasets.comparing.noise_finding import find_noise
    from studio.datasets.history.recording import Recording, has_hidden_secret
    from studio.datasets.history.store import DatasetStore
    from studio.datasets.history.version import Version, owner_of
    from studio.datasets.identity import Identity
    from studio.datasets.layout import Layout
    from studio.datasets.limits import SAMPLE_RECORDS
    from studio.datasets.lines import LineFile, first_records, line_of
    from studio.datasets.noise import Noise
    from studio.datasets.table_update import TableUpdate
else:
    __getattr__ = lazy_names(__name__)

__all__ = [
    "SAMPLE_RECORDS",
    "Change",
    "Changes",
    "Counts",
    "DatasetStore",
    "Identity",
    "Layout",
    "LineFile",
    "Noise",
    "Recording",
    "TableUpdate",
    "Version",
    "change_records",
    "find_identity",
    "find_noise",
    "first_records",
    "has_hidden_secret",
    "line_of",
    "owner_of",
    "write_changes",
]
