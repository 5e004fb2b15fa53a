"""The limits on another tool's stylesheet."""

STYLESHEET_STEPS = 200_000  # Instructions followed to find a stylesheet's columns.
