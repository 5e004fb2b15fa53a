"""The DOM tree of the open page."""
