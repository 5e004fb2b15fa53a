"""Measures verification and repair on labelled pages: `python -m tests.benchmarks.verify_proof CORPUS [detect|repair]`.

verify_cases.py describes the folder and the cases.
"""

import sys
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import mean

from studio.extract import extract
from studio.repair import repair
from studio.verify.history.store import Store
from tests.benchmarks.verify_cases import all_cases, score, sites
from tests.verify.shop import record_run


def detection(case, store):
    """Whether one run of the new page is flagged: after one run of the old page, and with no history at all."""
    is_broken = score(case, extract(case.wrapper, case.new, raw=True).records) < 1
    if case.kind in ("real, blind", "value gone", "other site"):
        return
    group = (
        f"unchanged{' but misread' * is_broken}"
        if "unchanged" in case.kind
        else "broken"
        if is_broken
        else "redesigned but right"
    )
    source = "real" if case.kind == "real" else "lists" if case.kind.startswith("list") else "detail pages"
    for history, pages in (("one earlier run", [case.old, case.new]), ("no history", [case.new])):
        store.clear()
        # Another detail page has another address. A list keeps its address, and so does a redesigned page.
        queries = [{"sources": [page.name if case.kind == "unchanged" else ""]} for page in pages]
        for page, query in zip(pages, queries, strict=True):
            verdict = record_run(store, page, wrapper=case.wrapper, query=query)
        yield f"flagged: {group}, {source}, {history}", verdict.alarming, verdict


def mending(case, store):
    proposal = repair(case.wrapper, case.new)
    yield f"repaired: {case.kind}", score(case, extract(proposal.wrapper, case.new, raw=True).records), proposal


def main(corpus, *asked):
    measures = [measure for name, measure in (("detect", detection), ("repair", mending)) if name in asked or not asked]
    figures = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder, "history.sqlite"))
        for case in all_cases(partial(sites, corpus)):
            for name, figure, _ in (result for measure in measures for result in measure(case, store)):
                figures[name].append(figure)
    for name, own in sorted(figures.items()):
        print(f"{name}: {mean(own):.3f} of {len(own)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
