"""A run: its ledger, clues, politeness and resuming."""
