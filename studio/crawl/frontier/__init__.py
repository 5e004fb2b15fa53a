"""A run's stored state: its tasks, and what came of each."""
