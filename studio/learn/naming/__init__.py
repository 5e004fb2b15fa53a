"""Names that a person would give to columns and lists, for clicks and for discovery. Start at `columns.py`."""
