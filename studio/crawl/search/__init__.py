"""From keywords to the first page of results."""
