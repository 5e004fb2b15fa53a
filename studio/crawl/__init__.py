"""A run: from a wrapper and its sources to records in a fixed order, and one outcome.

1. `plan/` checks what the user asked for and makes a `Job`.
2. `frontier/` stores the job's tasks, one for each page, and what came of each. A stopped run resumes from it.
3. `engine/` carries tasks out. Its `Visitor` fetches one page politely, by way of `search/` for a form or `browsing/`
   for a browser, extracts its records, and asks `links/` for the pages that it leads to.
4. `results/` reads the stored pages back in order, joins detail pages to their records, and filters them, by
   `conditions/` among others.
5. `outcome/` decides whether the run is complete.

`run.py` drives these steps. Other rooms use only the names below, which load on first use, `limits`, `browsing` and
`replay`.
"""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.crawl.conditions.of_changes import parse_change_condition
    from studio.crawl.conditions.parsing import Condition, parse_condition, quoted
    from studio.crawl.engine.saved_pages import is_saved_run
    from studio.crawl.engine.threads import VisitorThreads
    from studio.crawl.engine.visitor import Visitor
    from studio.crawl.frontier.database import Database, FrontierError
    from studio.crawl.frontier.resuming import kept_run, run_of
    from studio.crawl.frontier.saved_runs import KeptRun, kept_runs, new_frontier, open_frontier, path_of, reopened
    from studio.crawl.frontier.schema import prepare
    from studio.crawl.frontier.store import Frontier
    from studio.crawl.links.clues import clue_elements, clue_links, label_of
    from studio.crawl.links.levels import (
        is_followed,
        level_links,
        level_list,
        level_path,
        levels_to,
        linked_rows,
        offered_facts,
        with_columns,
        with_detail_pages,
    )
    from studio.crawl.links.next_pages import (
        has_list,
        linked_fetcher,
        proposed_paging,
        record_nodes,
        with_next_page,
        with_paging,
    )
    from studio.crawl.links.pointing import (
        address_at,
        link_at,
        marker_clue,
        next_clue,
        pattern_clue,
        record_link,
        single_clue,
    )
    from studio.crawl.outcome.run_outcome import UNFINISHED, Cause, Reason, RunOutcome
    from studio.crawl.plan.address_lists import addresses_in, as_list_text, read_addresses
    from studio.crawl.plan.inputs import Opened, open_wrapper, read_keywords, with_each
    from studio.crawl.plan.job import Job, Keywords, has_paging, needs_browser
    from studio.crawl.plan.linked_wrappers import check_clue, linked_wrappers
    from studio.crawl.plan.options import named
    from studio.crawl.plan.planning import plan_job
    from studio.crawl.plan.starts import sample_sources, start_tasks
    from studio.crawl.results.notifying import notice_of_changes
    from studio.crawl.results.reader import read_records, read_reports
    from studio.crawl.results.reports import PageReport, Problem, Tally
    from studio.crawl.results.saving import database_address, save_records
    from studio.crawl.results.verification import with_verdict
    from studio.crawl.run import Run, Stopped
    from studio.crawl.search.forms import Choice, choices_of, control_label, controls_of, fields_of, type_of
    from studio.crawl.search.from_address import search_from_address
    from studio.crawl.trial_runs import pages_of, trial_run
else:
    __getattr__ = lazy_names(__name__)

__all__ = [
    "UNFINISHED",
    "Cause",
    "Choice",
    "Condition",
    "Database",
    "Frontier",
    "FrontierError",
    "Job",
    "KeptRun",
    "Keywords",
    "Opened",
    "PageReport",
    "Problem",
    "Reason",
    "Run",
    "RunOutcome",
    "Stopped",
    "Tally",
    "Visitor",
    "VisitorThreads",
    "address_at",
    "addresses_in",
    "as_list_text",
    "check_clue",
    "choices_of",
    "clue_elements",
    "clue_links",
    "control_label",
    "controls_of",
    "database_address",
    "fields_of",
    "has_list",
    "has_paging",
    "is_followed",
    "is_saved_run",
    "kept_run",
    "kept_runs",
    "label_of",
    "level_links",
    "level_list",
    "level_path",
    "levels_to",
    "link_at",
    "linked_fetcher",
    "linked_rows",
    "linked_wrappers",
    "marker_clue",
    "named",
    "needs_browser",
    "new_frontier",
    "next_clue",
    "notice_of_changes",
    "offered_facts",
    "open_frontier",
    "open_wrapper",
    "pages_of",
    "parse_change_condition",
    "parse_condition",
    "path_of",
    "pattern_clue",
    "plan_job",
    "prepare",
    "proposed_paging",
    "quoted",
    "read_addresses",
    "read_keywords",
    "read_records",
    "read_reports",
    "record_link",
    "record_nodes",
    "reopened",
    "run_of",
    "sample_sources",
    "save_records",
    "search_from_address",
    "single_clue",
    "start_tasks",
    "trial_run",
    "type_of",
    "with_columns",
    "with_detail_pages",
    "with_each",
    "with_next_page",
    "with_paging",
    "with_verdict",
]
