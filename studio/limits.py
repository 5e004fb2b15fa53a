"""The limits on pages and on users' files. Each room keeps its own beside it, and docs/limits.md lists them all."""

MEGABYTE = 1024 * 1024

PAGE_BYTES = 64 * MEGABYTE  # In a page, inflated.
PAGE_DEPTH = 512  # Levels of elements in a page. The parser puts deeper ones side by side, and the run is incomplete.
FLATTENED_ELEMENTS = 20_000  # Elements of a page that lie deeper than that, before the page is refused.
DATA_DEPTH = 200  # Levels of nesting in JSON or XML.
DATA_VALUES = 3_000_000  # In one page of JSON or XML.
WRAPPER_BYTES = 8 * MEGABYTE  # In a wrapper file.
WRAPPER_DEPTH = 32  # Levels of nesting in a wrapper file.
SHEET_BYTES = 64 * MEGABYTE  # In a CSV or text file of examples, keywords or addresses.
PATTERN_SECONDS = 1.0  # For a regular expression on one text.
PATTERN_PARTS = 200_000  # In a regular expression, with its repeats written out.
SAMPLE_TOKENS = 1000  # Tags and texts in a marked-up record.
ALIGNMENT_STEPS = 30_000_000  # Token comparisons with a marked-up record, on one page.
DATABASE_LOCK_SECONDS = 60.0  # Waited for a result database that another program is writing.
DATABASE_CONNECT_SECONDS = 15  # Waited for a database server to answer.
