"""The labelled choices for the table that says how robust a rule is.

The rivals are the rules that give a property's examples. The right ones are best on the records and pages that the
learner was not shown.
"""

from contextlib import suppress
from dataclasses import replace
from unittest.mock import patch

import studio
from studio.extract import extract
from studio.learn.ranking.search import RuleSearch
from studio.learn.selectors.weights import SELECTOR
from studio.model import Wrapper
from studio.page import Page
from tests.benchmarks.verify_cases import Case, column_rows, learn_record, learn_rows, score
from tests.fitting.fitting import Choice, Table

# The search drops rules by their cost, so a fit far from the present weights would rank rules that it has not seen.
TABLES = {"SELECTOR": Table(SELECTOR, costs=True, caution=10)}
SLACK = 3.0  # Rules that cost this much more than the best are rivals,
RIVALS = 12  # up to so many.
PAGES = 5  # Of a site, on which they are tried.


def choices(corpus):
    for kind, site_choices in (("lists", _list_choices), ("detail", _detail_choices)):
        for site, truth in corpus.sites(kind):
            pages = [(Page.from_file(site / name), labels) for name, labels in list(truth.items())[: 1 + PAGES]]
            with suppress(studio.StudioError):  # Labels that are not on their page.
                yield from site_choices(site, pages)


def _list_choices(site, pages):
    page, rows = pages[0]
    yield from _rule_choices("column", site.name, lambda: learn_rows(page, column_rows(site, rows)), pages)


def _detail_choices(site, pages):
    if pages[1:]:
        yield from _rule_choices("single value", site.name, lambda: learn_record(pages[0]), pages[1:])


def _rule_choices(kind, site, learn, pages):
    wrapper, searches = _with_searches(learn)
    for name, search in searches.items():
        right_on_examples = sorted(
            (fit for fit in search.fits if not search.scorer.errors(fit)), key=lambda fit: fit.cost
        )
        fits = right_on_examples[:RIVALS]
        scores = [_score(wrapper.buckets[0], replace(fit.prop, name=name), pages) for fit in fits]
        yield Choice(
            "SELECTOR", kind, site, [fit.risk.counts() for fit in fits], [one == max(scores) for one in scores]
        )


def _with_searches(learn):
    """Return the wrapper that `learn` gives, and by property the first search for its rule, made to keep its rivals."""
    searches, search = {}, RuleSearch.search

    def keeping_rivals(self, seed):
        self.slack, self.wants_fallbacks = SLACK, False
        searches.setdefault(self.name, self)
        search(self, seed)

    with patch.object(RuleSearch, "search", keeping_rivals):
        wrapper = learn()
    return wrapper, {prop.name: searches[prop.name] for prop in wrapper.buckets[0].children if prop.name in searches}


def _score(bucket, leaf, pages):
    """Return the sum of the pages' scores, with this leaf as the only column."""
    wrapper = Wrapper(buckets=(replace(bucket, children=(leaf,), signs=None, otherwise=()),))
    cases = (Case("", "", wrapper, page, page, labels) for page, labels in pages)
    return sum(score(case, extract(wrapper, case.new, raw=True).records) for case in cases)
