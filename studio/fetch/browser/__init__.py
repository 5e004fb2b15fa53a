"""Pages as a browser shows them. Only `pool` and what it imports need Playwright."""
