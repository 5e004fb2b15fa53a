"""The labelled choices for the tables that decide which column of a changed list is a property.

Real redesigns are few, so each is also used backwards. A list on another site that has the same field, such as a title
or a date, stands in for a redesign that kept nothing. The site of a choice is that of its changed page; a stand-in's
wrapper is from the same fold, so that a held-out site is in no choice of the fit.
"""

from contextlib import suppress
from dataclasses import replace
from math import inf
from random import Random
from typing import Any, NamedTuple

import studio
from studio.extract import trace
from studio.fields import THRESHOLD, Target, record_count, weigh, weights, weights_for
from studio.page import Page
from studio.repair.locating import GLANCE, PageSearch
from studio.repair.scoring.ranking import QUICK_FEATURES, SLOW_FEATURES
from studio.segment import find_lists
from studio.storage import without_values
from tests.benchmarks.verify_cases import Case, column_rows, learn_rows, plain
from tests.fitting import same_field
from tests.fitting.fitting import Choice, fold_of

IMPORTANCE = {"real": 4, "real, backwards": 4, "other site": 0.5, "unchanged": 0.1, "gone": 0.25}
# The least weights of evidence that is telling, but rare in the labelled pages: they have few tables and dates.
SURE = same_field.SURE | {"captioned": 4, "same_kind": 1.5, "only_of_kind": 1.2, "heading": 1.2, "labelled_by_name": 1}
# The same for evidence against. A struck-out price must lose even where it equals the remembered one.
SURELY_NOT = {"struck": (-inf, -6), "gained_part": (-inf, -3)}
COMMON_FIELDS = {"title", "link", "image", "date", "price", "rating", "year", "author", "summary", "description"}
COMMON_FIELDS |= {"place", "company", "area", "rooms"}
STAND_INS = 3  # Other sites' wrappers that are tried on each list.
KEPT = 20  # Candidates of one choice.


def _table(present):
    table = same_field.table_of(present, IMPORTANCE, SURE)
    return replace(table, bounds=table.bounds | SURELY_NOT, caution=1)


TABLES = {name: _table(getattr(weights, name)) for name in ("COLUMN", "MASKED_COLUMN")}


class Listing(NamedTuple):
    """A labelled list, with the wrapper that was learnt on it."""

    site: str
    page: Page
    rows: list[dict[str, Any]]
    wrapper: Any


def choices(corpus):
    pairs = [pair for site, truth in corpus.sites("redesign") if len(pair := _listings(site, truth, 2)) == 2]
    lists = [one for site, truth in corpus.sites("lists") for one in _listings(site, truth, 1)]
    for old, new in pairs:
        yield from _choices_on(new, [("real", old)])
        yield from _choices_on(old, [("real, backwards", new)])
    for listing in lists:
        others = [one for one in lists if one is not listing and fold_of(one.site) == fold_of(listing.site)]
        chosen = Random(listing.site).sample(others, min(STAND_INS, len(others)))
        yield from _choices_on(listing, [("unchanged", listing), *(("other site", one) for one in chosen)])


def _listings(site, truth, count):
    found = []
    for name, rows in list(truth.items())[:count]:
        if isinstance(rows, list):
            page, rows = Page.from_file(site / name), column_rows(site, rows)
            with suppress(studio.StudioError):  # Labels that are not on their page.
                found.append(Listing(site.name, page, rows, learn_rows(page, rows)))
    return found


def _choices_on(listing, sources):
    """The choices of each source's properties among the listing's columns, and those of another list on its page."""
    search = PageSearch(listing.page, [])
    records = tuple(tuple(one.nodes) for one in trace(listing.wrapper, listing.page, raw=True).records)
    if len(records) < 3 or not all(records):
        return
    own = search.record_set((records,), GLANCE)
    case = Case("", listing.site, None, listing.page, listing.page, listing.rows)
    others = (search.record_set((tuple(region.records),), GLANCE) for region in list(find_lists(listing.page))[:3])
    rivals = [other for other in others if not same_field.overlap(case, other)][:1]
    for kind, source in sources:
        for wrapper in (source.wrapper, without_values(source.wrapper)):
            bucket = wrapper.buckets[0]
            for prop in bucket.children:
                if kind != "other site" or (prop.name in COMMON_FIELDS and same_field.has(case, prop.name)):
                    target = Target(prop, record_count(bucket), bucket.children)
                    yield from _property_choices(kind, case, target, search, own, rivals)


def _property_choices(kind, case, target, search, own, rivals):
    """One choice as the page is, and one with the right column taken away."""
    table = weights_for(target, is_page=False)
    name = "MASKED_COLUMN" if target.is_masked else "COLUMN"
    found = same_field.candidates(target, own, search)
    right = same_field.right_candidates(case, target.prop.name, found)
    if not right and same_field.has(case, target.prop.name):
        return
    if kind != "other site":  # Nothing tells a stranger's wrapper which of two lists is meant.
        found += [one for rival in rivals for one in same_field.candidates(target, rival, search)]
    found.sort(key=lambda one: -weigh(QUICK_FEATURES, table, target, one))
    kept = found[:KEPT] + [one for one in found[KEPT:] if one in right or one.origin == "rule"][:4]
    features = QUICK_FEATURES | SLOW_FEATURES
    rows = {one: {label: float(feature(target, one)) for label, feature in features.items()} for one in kept}
    bar = {label: float(expected(target)) for label, expected in THRESHOLD.items()}
    yield Choice(name, kind, case.site, [*rows.values(), bar], [*(one in right for one in kept), not right])
    texts = {text for one in right for text in plain(one.every)}
    rest = [one for one in kept if not any(a in b or b in a for a in plain(one.every[:3]) for b in texts)]
    if right and (rest := [rows[one] for one in rest if one.record_set is own]):
        yield Choice(name, "gone", case.site, [*rest, bar], [False] * len(rest) + [True])
