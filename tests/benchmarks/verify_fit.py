"""Fits the weights of repair's signs: `python -m tests.benchmarks.verify_fit CORPUS`. It needs numpy.

Each property of each case is a choice among its candidates and "nothing". The weights make the right choices likeliest.
"""

import sys
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from studio.fields import FIELD_FEATURES, QUICK, THRESHOLD, Target, record_count, weigh, weights_for
from studio.repair.candidates.variants import candidates_for
from studio.repair.locating import PageSearch
from studio.repair.scoring import ranking
from tests.benchmarks.verify_cases import all_cases, plain, right_values

SIGNS = FIELD_FEATURES
AGAINST = {"aside", "hidden", "from_part"}  # Other signs can only speak for a candidate,
FREE = {*THRESHOLD, "from_stated", "from_steps"}  # and these either way.
LEAST = 0.2  # Seeded redesigns destroy some signs every time, which real ones do not.
SURE = {"twin": 4, "same_values": 1.5}  # The labelled pages seldom have these without other signs that agree.
KEPT = 24  # Candidates of one choice.
IMPORTANCE = {"real": 2, "real, blind": 2, "unchanged": 0.5, "list rebuilt": 3, "gone": 0.15, "value gone": 0.6}


class Choice(NamedTuple):
    kind: str
    site: str
    names: list[str]
    signs: Any  # A row for each candidate, and last for "nothing".
    right: Any


def _choice(kind, case, rows, right, bar):
    table = [[*row.values(), *[0] * len(bar)] for row in rows] + [[*[0] * len(rows[0]), *bar.values()]]
    return Choice(kind, case.site, [*rows[0], *bar], np.array(table, float), np.array([*right, not any(right)]))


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
        rows = {one: {name: sign(target, one) for name, sign in SIGNS.items()} for one in kept}
        bar = {name: expected(target) for name, expected in THRESHOLD.items()}
        yield _choice(case.kind, case, list(rows.values()), [one in right for one in kept], bar)
        texts = {text for one in right for text in plain(one.every)}
        rest = [one for one in kept if not any(a in b or b in a for a in plain(one.every[:3]) for b in texts)]
        if bucket.many and right and (rest := [rows[one] for one in rest if one.record_set is fields[0]]):
            yield _choice("gone", case, rest, [False] * len(rest), bar)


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


def fit(data, caution, steps=250):
    """Gradient ascent by Adam. `caution` pulls the weights towards 1, so that no sign decides alone."""
    names, sizes = data[0].names, np.array([len(one.right) for one in data])
    signs, right = np.vstack([one.signs for one in data]), np.concatenate([one.right for one in data])
    starts, share = np.cumsum(sizes) - sizes, np.repeat([IMPORTANCE.get(one.kind, 1) for one in data], sizes)
    low = np.array([-np.inf if name in AGAINST | FREE else SURE.get(name, LEAST) for name in names])
    high = np.array([-LEAST if name in AGAINST else np.inf for name in names])
    prior = np.array([0 if name in FREE else -1 if name in AGAINST else 1 for name in names])
    at = names.index("nothing")
    centre = signs[right & (signs[:, at] == 0)].mean(axis=0)
    signs = signs - np.outer(1 - signs[:, at], centre)
    found, speed, spread = prior * 1.0, 0, 0
    for step in range(steps):
        odds = np.exp(signs @ found)
        every, good = (part / np.repeat(np.add.reduceat(part, starts), sizes) for part in (odds, odds * right))
        slope = (signs.T @ (share * (good - every)) - caution * (found - prior)) / len(data)
        speed, spread = 0.9 * speed + 0.1 * slope, 0.98 * spread + 0.02 * slope**2
        found = np.clip(found + 0.15 * (1 - step / steps) * speed / (np.sqrt(spread) + 1e-6), low, high)
    found[at] += centre @ found
    return found


def report(title, data, caution=1.5):
    """Prints the accuracy on sites that the fit has not seen, and the table for weights.py."""
    hits = {}
    for fold in range(3):
        found = fit([one for one in data if crc32(one.site.encode()) % 3 != fold], caution)
        for one in (one for one in data if crc32(one.site.encode()) % 3 == fold):
            hits.setdefault(one.kind, []).append(one.right[np.argmax(one.signs @ found)])
    print("# held out:", ", ".join(f"{kind} {np.mean(own):.3f} ({len(own)})" for kind, own in hits.items()))
    table = {name: round(float(weight), 1) for name, weight in zip(data[0].names, fit(data, caution), strict=True)}
    print(title, "=", table)
    return table


if __name__ == "__main__":
    alone, columns = [], []
    for case in all_cases(sys.argv[1]):
        (columns if case.wrapper.buckets[0].many else alone).extend(value_choices(case))
    report("ALONE", alone)
    report("COLUMN", columns)
