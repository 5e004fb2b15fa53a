"""Notices when a site has changed."""
