"""Whether the like siblings of a clicked value are the items of one list, or different columns."""
