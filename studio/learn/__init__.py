"""Nodes or values in, robust rules out."""
