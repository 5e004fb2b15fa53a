"""From nodes that the user points at to properties."""
