"""Visits in a browser: steps, logins, waiting for keys, paging by script, and details that open on a click.

fetcher.py gives a page to a tab or to plain HTTP, and visit.py leads the tab through it: steps.py and login.py play
what was recorded, waiting.py decides when the page is ready, and reading.py reads it. listing.py turns a list's pages,
with rows.py (which rows are new), trimming.py (long lists) and loads.py (did a request fail?). clicking.py opens each
row's details, and own_details.py finds those that are the row's own.
"""

from studio.crawl.browsing.fetcher import browser_fetcher
from studio.crawl.browsing.steps import Player, StepError, usable
from studio.crawl.browsing.waiting import polls, read_when_ready

__all__ = ["Player", "StepError", "browser_fetcher", "polls", "read_when_ready", "usable"]
