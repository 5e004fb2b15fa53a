"""How long a browser is waited for, and how far it goes."""

KEY_SECONDS = 10.0  # For a page's keys, unless the wrapper sets another time.
STEP_SECONDS = 10.0  # For a step's target, unless the step sets another time.
OPTIONAL_SECONDS = 2.0  # For the target of an optional step.
MORE_SECONDS = 2.0  # For an idle list to give more records, unless its paging sets another time.
LONGEST_SECONDS = 300.0  # The most that a wrapper can ask for any of these.
VISIT_SECONDS = 4 * 3600.0  # For all the pages of one list that a browser turns.
BATCHES = 20_000  # Clicks or scrolls that give new records, in one list.
SCREENS = 200  # Scrolled past without a new record, before the list counts as ended.
SCREENSHOTS = 50  # Of failed steps, kept in the data folder.
