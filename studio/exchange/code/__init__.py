"""A wrapper as one Python file."""
