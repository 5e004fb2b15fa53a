"""The bounds on verification."""

from studio.limits import MEGABYTE

HISTORY_BYTES = 64 * MEGABYTE  # All stored runs together; the oldest go first.
HISTORY_RUNS = 500  # Stored runs of one wrapper.
RUN_RECORDS = 200  # Records stored of one run, evenly spread over it.
RUN_BYTES = MEGABYTE // 4  # The stored records of one run.
QUERY_CHARACTERS = 4000  # A longer query is stored cut, with a digest of the whole.
SETTING_CHARACTERS = 2000  # One verification setting.
RULE_RUNS = 20  # The most runs that one rule can look back over.
SEARCHED_ELEMENTS = 5000  # Elements of a sample page in which a masked value is sought.
