"""The limits on browsers."""

from studio.limits import MEGABYTE

BROWSERS = 2  # In a pool, unless another size is set.
TABS = 6  # In use at once in one browser.
TAB_PAGES = 100  # Opened in a tab before it is exchanged for a fresh one.
BROWSER_BYTES = 3072 * MEGABYTE  # Resident in all of a browser's processes, above which it is replaced.
WEIGHING_PAGES = 25  # Between two looks at a browser's memory.
LAUNCH_SECONDS = 90.0  # For a browser to start.
ANSWER_SECONDS = 30.0  # For a browser to open a tab, before it is killed.
CLOSING_SECONDS = 10.0  # For a tab or a browser to close, before the browser is killed.
FRAME_SECONDS = 3.0  # For an inner frame to give its content, before the page is read without it.
CLICK_SECONDS = 2.0  # For a covered or moving element to take a real click, before it gets a scripted one.
