"""Fingerprints: what a wrapper keeps of its sample pages, by which a change is noticed and repaired."""
