"""New rules for the same properties, on a page that has changed.

1. Candidates: every column of values that the page offers, and every way to cut it into records (candidates/).
2. Scores: `studio.fields` says how likely a column is to be a property, and `studio.segment` how likely some records
   are to be the list. All properties get their columns together (scoring/).
3. Locating: both steps are taken for each list and the lists inside it, which gives nodes (locating.py).
4. Rewriting: `studio.learn` writes rules for those nodes, and each is run to see that it gives them (rewriting.py).
5. The `Proposal` says what has changed, with a confidence, for a person to accept (repairing.py, proposal.py).

Search forms and browser steps are found again by their labels (navigation/).
"""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.repair.backup import keep_old_version
    from studio.repair.history import suspect_of, with_history
    from studio.repair.navigation.search_form import repair_search
    from studio.repair.navigation.steps import repaired_step
    from studio.repair.proposal import LIKELY, Change, Option, Proposal, rule_text
    from studio.repair.rechecking import still_fits
    from studio.repair.repairing import repair
else:
    __getattr__ = lazy_names(__name__)

__all__ = [
    "LIKELY",
    "Change",
    "Option",
    "Proposal",
    "keep_old_version",
    "repair",
    "repair_search",
    "repaired_step",
    "rule_text",
    "still_fits",
    "suspect_of",
    "with_history",
]
