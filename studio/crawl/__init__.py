"""A run: from a wrapper and its sources to records in a fixed order, and one outcome.

1. `plan/` checks what the user asked for and makes a `Job`.
2. `frontier/` stores the job's tasks, one for each page, and what came of each. A stopped run resumes from it.
3. `engine/` carries tasks out. Its `Visitor` fetches one page politely, by way of `search/` for a form or `browsing/`
   for a browser, extracts its records, and asks `links/` for the pages that it leads to.
4. `results/` reads the stored pages back in order, joins detail pages to their records, and filters them.
5. `outcome/` decides whether the run is complete.

`run.py` drives these steps. Other rooms use only the names below, which load on first use, `limits` and `browsing`.
"""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.crawl.outcome.run_outcome import Cause, Reason, RunOutcome
else:
    __getattr__ = lazy_names(__name__, {"outcome.run_outcome": ["Cause", "Reason", "RunOutcome"]})

__all__ = ["Cause", "Reason", "RunOutcome"]
