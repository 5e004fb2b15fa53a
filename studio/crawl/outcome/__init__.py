"""Whether a run is complete: the checks on its lists and records, and their result."""
