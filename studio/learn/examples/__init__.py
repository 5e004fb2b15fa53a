"""Step 1: find where the values that the user gave stand on the page."""
