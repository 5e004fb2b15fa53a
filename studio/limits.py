"""Every limit on input. docs/limits.md states them for users."""

MEGABYTE = 1024 * 1024

PAGE_BYTES = 64 * MEGABYTE
WRAPPER_BYTES = 8 * MEGABYTE
WRAPPER_DEPTH = 32
SHEET_BYTES = 64 * MEGABYTE
PATTERN_SECONDS = 1.0
SAMPLE_TOKENS = 1000  # Tags and texts in a marked-up record.
ALIGNMENT_STEPS = 30_000_000  # Token comparisons with a marked-up record, on one page.
