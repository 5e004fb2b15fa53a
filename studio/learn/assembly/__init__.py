"""Putting rules together into a bucket, with its types, its landmarks and what shows an empty list."""
