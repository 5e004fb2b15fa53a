"""A run's records and reports, in order and filtered."""
