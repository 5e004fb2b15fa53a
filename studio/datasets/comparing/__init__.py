"""Matching the records of two versions, and finding what identifies them and what is only noise."""
