"""The bounds of the search for records."""

FEWEST_RECORDS = 3  # Without examples, fewer like siblings are not taken for a list.
SHAPING_EXAMPLES = 6  # Examples that shape the search for records; further ones only have to be matched.
