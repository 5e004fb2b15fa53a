"""A run: its frontier, clues, politeness and resuming."""
