"""Step 2: align a list's records into one template."""
