"""The tests that score a run, and the baseline that they compare it with."""
