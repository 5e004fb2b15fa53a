"""The limits on a run, and its defaults."""

from studio.limits import MEGABYTE

START_ADDRESSES = 5_000_000  # In one run, ranges and searches counted out.
UNTRUSTED_PAGES = 100_000  # Start addresses, and list pages, in a run of somebody else's wrapper on a server.
WRAPPERS = 32  # That one run reaches through its clues.
SITEMAP_BYTES = 64 * MEGABYTE  # In one sitemap, inflated; the protocol allows 50 MB.
SITEMAP_DEPTH = 4  # Levels of sitemap indexes.
CONDITION_CHARACTERS = 10_000  # In a --where condition.
CONDITION_DEPTH = 50  # Levels of brackets and `not` in a --where condition.
MOST_CONCURRENCY = 256  # Requests at once to one host.
LONGEST_WAIT_SECONDS = 900.0  # That a Retry-After or Crawl-delay is waited for; beyond it the page fails.
CLAIMS = 5  # Workers that may die on one page before it counts as failed.
KEPT_RUNS = 30  # Earlier runs whose state is kept, for resuming and exporting.
HELD_PAGES = 2_000  # That wait for a later page to show a decimal separator or date order; then it is assumed.
HELD_RECORDS = 50_000  # That wait likewise.
PAGES_AHEAD = 8  # Of a replayed list that states its total, queued before the page before them has come.
OPEN_LISTS = 256  # Replayed lists whose tokens a process remembers; those of another are read again.
SHOWN_PROBLEMS = 2_000  # Of one run, in the window.
SHOWN_ROWS = 20_000  # Of one run, in the window; a result file gets them all.

CONCURRENCY = 4  # Default: requests at once to one host.
DELAY_SECONDS = 0.2  # Default: between requests to one host, unless it is this computer.
RETRIES = 3  # Default: further tries after a passing fault.
BACKOFF_SECONDS = 0.5  # Before the first further try; it doubles with each.
