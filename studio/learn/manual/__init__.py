"""Mapping by hand: the user says which node a property is found at, and whether by its mark (FreeFormat)."""
