"""The limits on another tool's stylesheet."""

from studio.limits import MEGABYTE

STYLESHEET_STEPS = 200_000  # Instructions followed to find a stylesheet's columns.
TRANSFORM_SECONDS = 15  # A stylesheet's time for one page.
TRANSFORM_BYTES = 2048 * MEGABYTE  # The memory of the process that runs a stylesheet, on Linux.
