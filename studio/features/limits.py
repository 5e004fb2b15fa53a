"""Bounds on the work of describing a page."""

PATH_STEPS = 40  # Elements above a value that a rule may name.
