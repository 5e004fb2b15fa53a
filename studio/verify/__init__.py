"""Notices when a site has changed, and repairs its wrapper."""
