"""The bounds of discovery."""

MOST_FACTS = 60  # Columns offered for a detail page.
MOST_PROPOSALS = 5  # Of one page, unless more are asked for.
MOST_COLUMNS = 100  # Of one container; the emptiest columns go first.
DEEPEST_RECORD = 60  # Levels of elements inside a record; what lies deeper is read as one text.
ALIGNED_RECORDS = 200  # Of a longer list, so many are aligned, with one of each shape among them.
MOST_VARYING = 25  # Columns proposed for detail pages.
WIDEST_RECORD = 1000  # Siblings at one place in a record, over all its forms; more are read as one text.
