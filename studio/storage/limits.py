"""The bounds on what the data folder keeps of saved wrappers."""

from studio.limits import MEGABYTE

EXAMPLE_BYTES = 16 * MEGABYTE  # Readable examples of all wrappers; those saved longest ago go first.
