"""Step 4: try the candidate rules, and choose among them."""
