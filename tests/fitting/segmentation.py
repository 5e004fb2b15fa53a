"""The labelled choices for the table that decides where records begin and end."""

import html
import random
import re
from contextlib import suppress
from unittest.mock import patch
from urllib.parse import unquote

import studio
from studio.features import elements, features_of
from studio.page import Page
from studio.repair.locating import PageSearch
from studio.segment import example_search, page_candidates
from studio.segment.candidates.transposed import TransposedSegmentation
from studio.segment.example_search import example_candidates
from studio.segment.features.non_lists import non_list_features
from studio.segment.segmentation import score_of
from studio.segment.weights import SEGMENTATION
from tests.benchmarks.verify_cases import column_rows, learn_rows
from tests.discover.pages import PLACES, PLANTS, framed
from tests.fitting.fitting import OWN_PAGES, Choice, Table
from tests.segment import example_layouts, page_layouts, transposed_layouts

TABLES = {"SEGMENTATION": Table(SEGMENTATION, importance={"own layouts": 5})}
NO_LIST = {}  # The features of the candidate "none of these".
REGIONS = 25  # Of a page's candidates, the best so many are rivals.
LEAST_F1 = 0.7  # A candidate is right if it has this F1, and about the best of its choice.
TIE = 0.02
COVERED = 0.7  # The share of a value's words that its record has.


def choices(corpus):
    for site, truth in corpus.sites("lists"):
        name, rows = next(iter(truth.items()))
        page = Page.from_file(site / name)
        for kind, examples in _draws(site.name, column_rows(site, rows)):
            yield from around_examples(kind, site.name, page, examples, rows)
        yield from on_the_page(site.name, page, rows)
    for site, truth in corpus.sites("redesign"):
        if isinstance(truth["old.html"], list):
            with suppress(studio.StudioError):  # Labels that are not on their page.
                yield from _after_a_redesign(site, truth)
    yield from _own_layouts()


def _draws(site, rows):
    """Yield examples as users give them."""
    chance = random.Random(site)
    if len(rows) > 1:
        yield "first and fullest", [rows[0], max(rows[1:], key=len)]
        yield "any two", chance.sample(rows, 2)
    row = chance.choice(rows)
    name = chance.choice(list(row))
    yield "one value", [{name: row[name]}]


class _FoundError(Exception):
    """Carries the candidates out of the learner, which would go on to the costly search for rules."""


def around_examples(kind, site, page, examples, rows):
    """Yield the choice among the candidates that the learner has for the likeliest places of the examples."""

    def stop(*arguments):
        raise _FoundError(example_candidates(*arguments))

    names = {name for example in examples for name in example}
    try:
        with patch.object(example_search, "example_candidates", stop):
            studio.learn([(page, examples)], many=True)
    except studio.StudioError:
        return
    except _FoundError as found:
        [candidates] = found.args
        scores = [_f1(one.records, rows, names - _rightly_shared(one, rows)) for one in candidates]
        yield _choice(kind, site, [*(one.features for one in candidates), NO_LIST], [*scores, 0])


def _rightly_shared(candidate, rows):
    """Return the names that the records need not hold: those of other lists, or of values that rows have in common."""
    if isinstance(candidate, TransposedSegmentation):
        return candidate.shared
    return {name for name in candidate.shared if len({str(row.get(name)) for row in rows}) < 0.8 * len(rows)}


def on_the_page(site, page, rows, kind=None):
    """Yield the choice of the main list, and whether it and each region elsewhere that outranks it is a list at all."""
    regions = page_candidates(features_of(page).stats)[:REGIONS]
    names = {name for row in rows for name in row}
    scores = [_f1(region.records, rows, names) for region in regions]
    verdicts = list(map(non_list_features, regions))
    lists = [at for at, features in enumerate(verdicts) if score_of(features) > 0]
    yield _choice(kind or "main list", site, [regions[at].features for at in lists], [scores[at] for at in lists])
    right = _best(scores)
    if rows and not any(right):
        return
    main = regions[right.index(True)].span if rows else range(0)
    for region, features, is_right in zip(regions, verdicts, right, strict=True):
        if is_right or set(main).isdisjoint(region.span):
            yield Choice("SEGMENTATION", kind or "list or not", site, [features, NO_LIST], [is_right, not is_right])
        if is_right:
            break


def _after_a_redesign(site, truth):
    old, new = (Page.from_file(site / name) for name in ("old.html", "new.html"))
    [bucket] = learn_rows(old, column_rows(site, truth["old.html"])).buckets
    search = PageSearch(new, [])
    candidates = list(search.segmentations(bucket, search.whole, [new.document]))
    scores = [_f1(one.records, truth["new.html"], {prop.name for prop in bucket.children}) for one in candidates]
    yield _choice("remembered list", site.name, [*(one.features for one in candidates), NO_LIST], [*scores, 0])


def _own_layouts():
    """Yield the choices on the layouts that the tests protect, since few real sites have them."""
    for case in (*example_layouts.RANGES, *example_layouts.SHARED, *example_layouts.TABLES, *transposed_layouts.CASES):
        sample, examples, many, page, _, rows = case.values[0]
        if many and page == sample:
            yield from around_examples("own layouts", OWN_PAGES, Page(sample), examples, rows)
    rows = [{"plant": plant, "place": place} for plant, place in zip(PLANTS[:6], PLACES, strict=False)]
    for body in page_layouts.LISTS.values():
        yield from on_the_page(OWN_PAGES, framed(body), rows, "own layouts")
    for body in page_layouts.NO_LISTS.values():
        yield from on_the_page(OWN_PAGES, framed(body), [], "own layouts")


def _choice(kind, site, features, scores):
    return Choice("SEGMENTATION", kind, site, features, _best(scores))


def _best(scores):
    least = max(LEAST_F1, max(scores, default=0) - TIE)
    return [score >= least for score in scores]


def _f1(records, rows, names):
    """Return the F1 of the records against the labelled rows. A record is right if it holds one row's values."""
    if 2 * min(len(records), len(rows)) <= LEAST_F1 * (len(records) + len(rows)):  # Not worth reading.
        return 0.0
    free = list(map(_record_words, records))
    for row in rows:
        values = [_words(str(row[name])) for name in names if row.get(name)]
        holders = (words for words in free if all(len(value & words) >= COVERED * len(value) for value in values))
        if (holder := next(holders, None)) is not None:
            free.remove(holder)
    return 2 * (len(records) - len(free)) / (len(records) + len(rows))


def _record_words(record):
    """Return the words of the record's text, with and without breaks at its tags, and of its links and images."""
    texts = ["".join(node.text for node in record), *(node.text for node in record)]
    for top in elements(record):
        texts += top.stripped_strings
        for element in (top, *top.select("a, img, time")):
            texts += filter(None, map(element.attr, element.attrs))
    return _words(" ".join(texts))


def _words(text):
    return set(re.findall(r"[^\W_]+", unquote(html.unescape(text))))
