"""Fits the weights of repair's signs: `python -m tests.benchmarks.verify_fit CORPUS`. It needs numpy.

Each property of each case is a choice among its candidates and "nothing". The weights make the right choices likeliest.
"""

import sys
from zlib import crc32

import numpy as np

from studio.verify.repair import evidence, ranking, weights
from studio.verify.repair.locating import Search
from studio.verify.repair.variants import candidates_for
from studio.verify.repair.wanted import Wanted, record_count
from tests.benchmarks.verify_cases import plain, right_values

SIGNS = evidence.QUICK | evidence.SLOW
NAMES = [*SIGNS, "nothing"]
AGAINST = {"aside", "hidden", "from_part"}  # Other signs can only speak for a candidate,
FREE = {"nothing", "from_stated", "from_steps"}  # and these either way.
KEPT = 40  # Candidates of one choice.
IMPORTANCE = {"real": 2, "real, blind": 2, "unchanged": 0.5, "list rebuilt": 3, "list, column gone": 0.3}


def choices(case):
    """For each property: the signs of its candidates, and which of them are right. The last row is "nothing"."""
    bucket, search = case.wrapper.buckets[0], Search(case.new, [])
    fields = list(_fields(case, search)) if bucket.many else [(search.whole, True)]
    for (field, is_right), prop in ((field, prop) for field in fields for prop in bucket.children):
        wanted, table = Wanted(prop, record_count(bucket)), weights.COLUMN if bucket.many else weights.ALONE
        found = candidates_for(wanted, field)
        found += ranking.own_column(wanted, field, search.evaluator, list(map(search.context, field.records)))
        right = _right(case, prop.name, found) if is_right else set()
        if is_right and not right and _has(case, prop.name):
            continue
        found.sort(key=lambda one: -ranking.weigh(evidence.QUICK, table, wanted, one))
        yield _choice(case, wanted, found, right)
        if right and bucket.many:  # As if the column were gone.
            texts = {text for one in right for text in plain(one.every)}
            rest = [one for one in found if not any(a in b or b in a for a in plain(one.every[:3]) for b in texts)]
            yield _choice(case._replace(kind="list, column gone"), wanted, rest, set())


def _choice(case, wanted, found, right):
    kept = found[:KEPT] + [one for one in found[KEPT:] if one in right or one.origin == "rule"][:4]
    rows = [[float(sign(wanted, one)) for sign in SIGNS.values()] + [0] for one in kept] + [[0] * len(SIGNS) + [1]]
    return case.kind, case.site, np.array(rows), np.array([one in right for one in kept] + [not right])


def _fields(case, search):
    """The best way to cut the list that gives its rows, and some lists that hold none of them."""
    bucket = case.wrapper.buckets[0]
    cuts = [cut for cut in search.cuts(bucket, search.whole, [case.new.document]) if len(cut[0]) > 1]
    fields = [(search.field(cut, 12), len(cut[0])) for cut in cuts]
    texts = {plain(value) for row in case.truth for value in row.values()}
    shares = [sum(any(plain(c.text) in texts for c in cells) for cells in f.cells) / len(f.cells) for f, _ in fields]
    fitting = [f for (f, size), share in zip(fields, shares, strict=True) if size == len(case.truth) and share == 1]
    for field in sorted(fitting, key=lambda field: -sum(map(len, field.cells)))[:1]:
        yield field, True
    yield from [(field, False) for (field, _), share in zip(fields, shares, strict=True) if not share][:1]


def _has(case, name):
    return any(name in row for row in case.truth) if isinstance(case.truth, list) else bool(case.truth.get(name))


def _right(case, name, found):
    if not isinstance(case.truth, list):
        return {one for one in found if plain(one.every) in right_values(name, case.truth)}
    column = {plain(row[name]) for row in case.truth if name in row}
    hits = {one: sum(1 if text in column else -1 for text in plain(one.every)) for one in found}
    best, expected = max(hits.values(), default=0), sum(name in row for row in case.truth) / len(case.truth)
    return {one for one in found if hits[one] == best >= 0.7 * expected * len(one.field.records) and best > 0}


def fit(data, importance, caution=0.02, steps=600):
    """Gradient descent with momentum. `caution` pulls the weights towards 1, so that no sign decides alone."""
    signs, right = np.vstack([one[2] for one in data]), np.concatenate([one[3] for one in data])
    sizes = np.array([len(one[3]) for one in data])
    starts, share = np.cumsum(sizes) - sizes, np.repeat([importance.get(one[0], 1) for one in data], sizes)
    low = np.array([-np.inf if name in AGAINST | FREE else 0 for name in NAMES])
    high = np.array([0 if name in AGAINST else np.inf for name in NAMES])
    found, speed, scale = np.zeros(len(NAMES)), 0, np.array([name != "nothing" for name in NAMES])
    prior = np.array([0 if name in FREE else -1 if name in AGAINST else 1 for name in NAMES])
    centre = signs[right & (signs[:, -1] == 0)].mean(axis=0)
    signs = signs - np.outer(1 - signs[:, -1], centre)
    for _ in range(steps):
        odds = np.exp(signs @ found)
        every, good = (part / np.repeat(np.add.reduceat(part, starts), sizes) for part in (odds, odds * right))
        slope = (signs.T @ (share * (good - every)) - caution * (found - prior) * scale) / len(data)
        speed = 0.95 * speed + 2 * slope
        found = np.clip(found + speed, low, high)
    found[-1] += centre @ found
    return found


def accuracy(data, found):
    hits = {}
    for kind, _, signs, right in data:
        hits.setdefault(kind, []).append(bool(right[np.argmax(signs @ found)]))
    return hits


def report(name, data, importance, caution):
    """Prints the table for weights.py, after the accuracy on sites that the fit has not seen."""
    hits = {}
    for fold in range(4):
        held = [crc32(one[1].encode()) % 4 == fold for one in data]
        found = fit([one for one, out in zip(data, held, strict=True) if not out], importance, caution)
        for kind, own in accuracy([one for one, out in zip(data, held, strict=True) if out], found).items():
            hits.setdefault(kind, []).extend(own)
    print("# held out:", ", ".join(f"{kind} {np.mean(own):.3f} ({len(own)})" for kind, own in hits.items()))
    table = {sign: round(float(weight), 1) for sign, weight in zip(NAMES, fit(data, importance, caution), strict=True)}
    print(name, "=", table)
    return table


if __name__ == "__main__":
    from tests.benchmarks.verify_cases import all_cases

    everything = [choice for case in all_cases(sys.argv[1]) for choice in choices(case)]
    report("ALONE", [one for one in everything if not one[0].startswith("list")], IMPORTANCE, 0.3)
    report("COLUMN", [one for one in everything if one[0].startswith("list")], IMPORTANCE, 1.0)
