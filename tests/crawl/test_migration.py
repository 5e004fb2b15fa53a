"""A run that release 0.1.0 stored: two records, an empty page, then a page that failed."""

import sqlite3
from contextlib import closing
from pathlib import Path

from studio.crawl import Cause
from studio.crawl.frontier.saved_runs import kept_runs, open_frontier, reopened
from studio.crawl.results.reader import read_reports
from studio.files import data_folder
from studio.model.stop_reason import StopReason


def test_a_run_of_the_first_release_opens_whole_and_can_go_on():
    with closing(sqlite3.connect(data_folder("runs") / "old.sqlite")) as connection:
        connection.executescript(Path(__file__).with_name("state_version_1.sql").read_text())
    [kept] = kept_runs()
    assert (kept.tally.records, kept.tally.ends) == (2, {StopReason.PAGE_FAILED: 1})
    assert kept.outcome.causes == {Cause.UNREAD_PAGES}
    frontier = open_frontier(kept.path)
    with closing(frontier.database):
        pages = [(len(report.records), report.end) for report in read_reports(frontier)]
        assert pages == [(2, None), (0, None), (0, StopReason.PAGE_FAILED)]
        [task] = reopened(frontier).claim(9)
        assert task.url.endswith("/list/3") and task.previous_page_empty
