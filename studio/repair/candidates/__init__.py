"""The record lists and columns that a changed page offers."""
