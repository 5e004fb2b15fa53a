"""Choosing among candidate rules: each is run by the extractor, and ranked by its risk and by what it gives."""
