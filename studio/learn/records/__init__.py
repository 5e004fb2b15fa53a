"""Step 2: decide where records begin and end."""
