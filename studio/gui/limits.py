"""The window's limits."""

BROWSED_STEPS = 30  # Clicks and entries on one page in Browse mode that can be kept as steps.
FETCH_SECONDS = 10  # For the served page; after that the window goes by what the browser shows.
LINKED_SAMPLES = 4  # Pages behind a link on which its columns are learnt and previewed.
PREVIEW_DETAIL_PAGES = 3  # Fetched to fill the preview's first rows; a run fetches all.
PREVIEW_TEXT_RECORDS = 300  # In the JSON and XML views; the table has them all.
RECENT_FILES = 8  # In File > Open recent.
SHOWN_CHANGES = 10_000  # In the Changes panel; its counts and its export have them all.
