"""Features and weights that match candidates to properties."""
