"""Step 5: put the chosen rules together as a named, typed bucket."""
