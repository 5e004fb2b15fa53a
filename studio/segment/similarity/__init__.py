"""Which elements resemble the example records, and how much."""
