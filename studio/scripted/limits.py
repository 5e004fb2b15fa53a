"""The limits on finding the request behind a list."""

PAGES_TURNED = 2  # In the browser, to learn the paging.
LIST_SECONDS = 8.0  # For scripts to show a list.
TURN_SECONDS = 2.5  # For an idle page to show more rows.
SEARCHED_RECORDS = 2_000  # Of one list in a response, in which the rows on screen are sought.
SEARCHED_VALUES = 400  # Of one record.
