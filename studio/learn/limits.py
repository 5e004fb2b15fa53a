"""Bounds on the work of learning."""

EXAMPLES = 1000  # Example records in one call.
EXAMPLE_DEPTH = 8  # Levels of records inside records.
HITS = 200  # Places of one value that are looked at.
CHECKED_RECORDS = 48  # Records, as varied as possible, on which each proposed rule for a value is tried.
RULES = 600  # Rules tried for one value.
QUICK_RULES = 40  # Those checked on all records, where a program guessed the examples.
LAYOUTS = 4  # Layouts of one property.
REMEMBERED = 20  # Examples, and rejected matches, that a property keeps.
REMEMBERED_LENGTH = 120  # Characters kept of each.
