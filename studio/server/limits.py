"""The server's fixed limits. Those that an administrator sets are in the repository's policy."""

from studio.limits import MEGABYTE, WRAPPER_BYTES

BODY_BYTES = MEGABYTE // 8  # A request's body.
UPLOAD_BYTES = WRAPPER_BYTES + BODY_BYTES  # The body of a request that carries a wrapper.
KEYWORD_LENGTH = 2000  # Characters in a keyword's value or a filter.
QUERY_PAGES = 200  # Pages that one API query reads.
QUERY_RECORDS = 100_000  # Records that one API query gives.
SEARCH_PAGES = 200  # Pages that the search page reads, unless the user asks for another number.
PAGE_OF_RECORDS = 10_000  # Records in one page of a run's results.
PAGE_OF_CHANGES = 100  # Rows in one page of the Changes tab.
OFFERED_RUNS = 500  # The latest runs, which the Changes tab offers to compare. Its address takes any that is kept.
NOTICES_SECONDS = 120  # Sending one notice to all its channels.
PROBLEMS_KEPT = 100  # Problems that are listed for one run; all are counted.
PROCESS_BYTES = 4096 * MEGABYTE  # Memory of a process that reads pages, where the system can limit it.
RUN_STARTS = 5  # Times that a run's process may die before the run fails.
WAITING_QUERIES = 200  # API queries that may wait for a process; further ones wait unread.
RUN_RECORDS = 10_000_000  # Records that one run stores.
CLUSTER_RUNS = 32  # Runs at once that one server follows in a cluster, and as many again that need a browser.
CHECK_PAGES = 3  # List pages that "Check now" reads.
SCORED_QUERY_SECONDS = 1  # Of a wrapper's API queries, at most one in this time is scored.
UPLOADED_FILES = 20  # A wrapper and those that it links to, in one upload.
LOG_LINES = 2000  # Pages that a run's log lists.
CHOICES_SECONDS = 86400  # How long the choices of a site's drop-down are shown before they are read again.
FORM_SECONDS = 8  # Waiting for the site's form, to show those choices.
