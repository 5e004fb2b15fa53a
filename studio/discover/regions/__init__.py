"""Step 1: find a page's lists, best first."""
