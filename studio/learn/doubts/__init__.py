"""Where a learnt wrapper may be wrong on its own pages, put as a question about one record."""
