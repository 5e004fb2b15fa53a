"""The labelled choices for the tables that decide whether a page's own value is the same field as the examples.

Each property of each repair case is a choice among its candidates and "nothing". Each case is used twice: with the
wrapper as it was learnt, and with the masks that a shared wrapper has in place of its values.
"""

from math import inf

from studio.fields import FIELD_FEATURES, QUICK, THRESHOLD, Target, record_count, weigh, weights, weights_for
from studio.repair.candidates.variants import candidates_for
from studio.repair.locating import PageSearch
from studio.repair.scoring import ranking
from studio.storage import without_values
from tests.benchmarks.verify_cases import all_cases, plain, right_values
from tests.fitting.fitting import Choice, Table

# These can only speak against a candidate, the free ones either way, and all others only for it.
AGAINST = {"aside", "hidden", "from_part", "struck", "joins_blocks", "mixed_markup"}
AGAINST |= {"other_kind", "lost_kind", "takes_title", "gained_part"}
FREE = {*THRESHOLD, "from_stated", "from_steps"}
LEAST = 0.2  # Seeded redesigns destroy some features every time, which real ones do not.
SURE = {"twin": 4, "same_values": 1.5}  # The labelled pages seldom have these without other features that agree.
KEPT = 24  # Candidates of one choice.
IMPORTANCE = {"real": 2, "real, blind": 2, "unchanged": 0.5, "value gone": 0.6}


def table_of(present, importance, sure=SURE):
    prior = dict.fromkeys(present, 1) | dict.fromkeys(AGAINST, -1) | dict.fromkeys(FREE, 0)
    bounds = {name: (sure.get(name, LEAST), inf) for name in present}
    bounds |= dict.fromkeys(AGAINST, (-inf, -LEAST)) | dict.fromkeys(FREE, (-inf, inf))
    return Table(present, prior=prior, bounds=bounds, importance=importance, threshold="nothing", digits=1)


TABLES = {name: table_of(getattr(weights, name), IMPORTANCE) for name in ("ALONE", "MASKED_ALONE")}


def choices(corpus):
    for case in all_cases(lambda kind: [] if kind == "lists" else corpus.sites(kind)):
        if not case.wrapper.buckets[0].many:
            yield from value_choices(case)
            yield from value_choices(case._replace(wrapper=without_values(case.wrapper)))


def value_choices(case):
    bucket, search = case.wrapper.buckets[0], PageSearch(case.new, [])
    for prop in bucket.children:
        target = Target(prop, record_count(bucket))
        found = candidates(target, search.whole, search)
        right = right_candidates(case, prop.name, found)
        if not found or (not right and has(case, prop.name)):
            continue
        found.sort(key=lambda one: -weigh(QUICK, weights_for(target, is_page=True), target, one))
        kept = found[:KEPT] + [one for one in found[KEPT:] if one in right or one.origin == "rule"][:4]
        rows = [{name: feature(target, one) for name, feature in FIELD_FEATURES.items()} for one in kept]
        bar = {name: expected(target) for name, expected in THRESHOLD.items()}
        is_right = [one in right for one in kept]
        table = "MASKED_ALONE" if target.is_masked else "ALONE"
        yield Choice(table, case.kind, case.site, [*rows, bar], [*is_right, not any(is_right)])


def candidates(target, field, search):
    contexts = list(map(search.context, field.records))
    return candidates_for(target, field) + ranking.own_column(target, field, search.evaluator, contexts)


def overlap(case, field):
    texts = {plain(value) for row in case.truth for value in row.values()}
    return sum(any(plain(cell.text) in texts for cell in cells) for cells in field.cells) / len(field.cells)


def has(case, name):
    return any(name in row for row in case.truth) if isinstance(case.truth, list) else bool(case.truth.get(name))


def right_candidates(case, name, found):
    if not isinstance(case.truth, list):
        return {one for one in found if plain(one.every) in right_values(name, case.truth)}
    column = {plain(row[name]) for row in case.truth if name in row}
    hits = {one: sum(1 if text in column else -1 for text in plain(one.every)) for one in found}
    best, expected = max(hits.values(), default=0), sum(name in row for row in case.truth) / len(case.truth)
    return {one for one in found if hits[one] == best >= 0.7 * expected * len(one.record_set.records) and best > 0}
