"""The labelled choices for the tables that decide whether a value is the same field as the examples.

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

AGAINST = {"aside", "hidden", "from_part"}  # Other features can only speak for a candidate,
FREE = {*THRESHOLD, "from_stated", "from_steps"}  # and these either way.
LEAST = 0.2  # Seeded redesigns destroy some features every time, which real ones do not.
SURE = {"twin": 4, "same_values": 1.5}  # The labelled pages seldom have these without other features that agree.
KEPT = 24  # Candidates of one choice.
IMPORTANCE = {"real": 2, "real, blind": 2, "unchanged": 0.5, "list rebuilt": 3, "gone": 0.15, "value gone": 0.6}


def _table(present):
    prior = dict.fromkeys(present, 1) | dict.fromkeys(AGAINST, -1) | dict.fromkeys(FREE, 0)
    bounds = {name: (SURE.get(name, LEAST), inf) for name in present}
    bounds |= dict.fromkeys(AGAINST, (-inf, -LEAST)) | dict.fromkeys(FREE, (-inf, inf))
    return Table(present, prior=prior, bounds=bounds, importance=IMPORTANCE, threshold="nothing", digits=1)


TABLES = {name: _table(getattr(weights, name)) for name in ("ALONE", "COLUMN", "MASKED_ALONE", "MASKED_COLUMN")}


def choices(corpus):
    for case in all_cases(corpus.sites):
        yield from value_choices(case)
        yield from value_choices(case._replace(wrapper=without_values(case.wrapper)))


def _choice(table, kind, case, rows, right, bar):
    name = next(name for name, known in TABLES.items() if known.weights is table)
    return Choice(name, kind, case.site, [*rows, bar], [*right, not any(right)])


def value_choices(case):
    """Of a list, the columns of other lists on the page are rivals too."""
    bucket, search = case.wrapper.buckets[0], PageSearch(case.new, [])
    fields = _fields(case, search) if bucket.many else [search.whole]
    for prop in bucket.children if fields else ():
        target, table = Target(prop, record_count(bucket)), weights_for(Target(prop), not bucket.many)
        found = [one for field in fields for one in _candidates(target, field, search)]
        right = _right(case, prop.name, [one for one in found if one.record_set is fields[0]])
        if not found or (not right and _has(case, prop.name)):
            continue
        found.sort(key=lambda one: -weigh(QUICK, table, target, one))
        kept = found[:KEPT] + [one for one in found[KEPT:] if one in right or one.origin == "rule"][:4]
        rows = {one: {name: feature(target, one) for name, feature in FIELD_FEATURES.items()} for one in kept}
        bar = {name: expected(target) for name, expected in THRESHOLD.items()}
        yield _choice(table, case.kind, case, list(rows.values()), [one in right for one in kept], bar)
        texts = {text for one in right for text in plain(one.every)}
        rest = [one for one in kept if not any(a in b or b in a for a in plain(one.every[:3]) for b in texts)]
        if bucket.many and right and (rest := [rows[one] for one in rest if one.record_set is fields[0]]):
            yield _choice(table, "gone", case, rest, [False] * len(rest), bar)


def _candidates(target, field, search):
    contexts = list(map(search.context, field.records))
    return candidates_for(target, field) + ranking.own_column(target, field, search.evaluator, contexts)


def _fields(case, search):
    """The way to cut the list that gives its rows, then some lists that hold none of them."""
    cuts = search.suggestions(case.wrapper.buckets[0], search.whole, [case.new.document])
    fields = {search.record_set(cut, 12): len(cut[0]) for cut in cuts if len(cut[0]) > 1}
    fitting = [field for field, size in fields.items() if size == len(case.truth) and _overlap(case, field) == 1]
    best = sorted(fitting, key=lambda field: -sum(map(len, field.cells)))[:1]
    return best and best + [field for field in fields if not _overlap(case, field)][:2]


def _overlap(case, field):
    texts = {plain(value) for row in case.truth for value in row.values()}
    return sum(any(plain(cell.text) in texts for cell in cells) for cells in field.cells) / len(field.cells)


def _has(case, name):
    return any(name in row for row in case.truth) if isinstance(case.truth, list) else bool(case.truth.get(name))


def _right(case, name, found):
    if not isinstance(case.truth, list):
        return {one for one in found if plain(one.every) in right_values(name, case.truth)}
    column = {plain(row[name]) for row in case.truth if name in row}
    hits = {one: sum(1 if text in column else -1 for text in plain(one.every)) for one in found}
    best, expected = max(hits.values(), default=0), sum(name in row for row in case.truth) / len(case.truth)
    return {one for one in found if hits[one] == best >= 0.7 * expected * len(one.record_set.records) and best > 0}
