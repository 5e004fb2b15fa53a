"""The stored runs of each wrapper, with their scores and settings."""
