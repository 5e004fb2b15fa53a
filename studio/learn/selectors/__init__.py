"""Step 3: generate candidate rules for a value."""
