"""Step 3: turn a template's slots into named columns."""
