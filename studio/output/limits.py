"""The limits on result files."""

LOCK_SECONDS = 60.0  # Waited for an SQLite file that another program is writing.
