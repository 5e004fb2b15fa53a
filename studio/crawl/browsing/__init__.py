"""Visits in a browser: steps, logins, waiting for keys, paging by script, and details that open on a click."""

from studio.crawl.browsing.fetcher import browser_fetcher

__all__ = ["browser_fetcher"]
