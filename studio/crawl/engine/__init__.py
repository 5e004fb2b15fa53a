"""Carries out tasks: fetches politely, extracts, and yields further tasks."""
