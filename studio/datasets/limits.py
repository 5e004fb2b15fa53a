"""The bounds on the history of datasets."""

from studio.limits import MEGABYTE

KEEP_DAYS = 400  # Default: how long a version is kept. A dataset that is still run keeps its last two in any case.
MOST_KEEP_DAYS = 36_500  # That can be set.
DIFFERENCES_BYTES = 1024 * MEGABYTE  # The stored differences of one dataset; its oldest versions go first.
SAMPLE_RECORDS = 1_000  # From the start of a version, from which identity and noise are found.
IDENTITY_COLUMNS = 3  # In an identity that is found. One that the user sets may have more.
