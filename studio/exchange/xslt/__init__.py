"""A wrapper's buckets as an XSLT 1.0 stylesheet that needs no extension."""
