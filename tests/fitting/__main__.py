"""Fits a table of weights to a folder of labelled pages, and prints it with its scores. docs/fitting.md explains."""

import argparse
import json
from collections import Counter
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import numpy as np

from tests.fitting.corpus import Corpus
from tests.fitting.fitting import FOLDS, OWN_PAGES, Choice, accuracy, fit, held_out_weights

DECISIONS = ("segmentation", "same_field", "same_column", "selector")  # Modules with `TABLES` and `choices(corpus)`.


def collected(decision, corpus, cache):
    """Return the choices that have a right and a wrong candidate, from the cache if it exists."""
    if cache and cache.exists():
        return [Choice(*choice) for choice in json.loads(cache.read_text("utf-8"))]
    choices = [choice for choice in decision.choices(corpus) if any(choice.right) and not all(choice.right)]
    if cache and any(choice.site != OWN_PAGES for choice in choices):
        cache.write_text(json.dumps(choices), "utf-8")
    return choices


def report(name, table, choices):
    """Print the share of right choices of each kind, then the fitted table."""
    fitted, every_fold = fit(table, choices), [*range(FOLDS), None]
    columns = {
        "present": accuracy(table, choices, dict.fromkeys(every_fold, table.weights)),
        "fitted": accuracy(table, choices, dict.fromkeys(every_fold, fitted)),
        "held out": accuracy(table, choices, held_out_weights(table, choices)),
    }
    print(f"# {name:<24}{'choices':>9}", *(f"{title:>9}" for title in columns))
    for kind, count in Counter(choice.kind for choice in choices).items():
        scores = (f"{column[kind]:9.3f}" if kind in column else f"{'-':>9}" for column in columns.values())
        print(f"# {kind:<24}{count:>9}", *scores)
    print(name, "=", json.dumps(fitted, indent=4))


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.fitting", description=__doc__)
    parser.add_argument("decision", choices=DECISIONS)
    parser.add_argument("corpus", type=Path, help="the folder of labelled pages")
    parser.add_argument("--only", default="", help="use the sites whose name holds this text")
    parser.add_argument("--cache", type=Path, help="a file for the candidates' features; read if it exists")
    parser.add_argument("--caution", type=float, help="how strongly the weights are held near their prior")
    parser.add_argument("--from-signs", action="store_true", help="take only the signs of the present weights")
    options = parser.parse_args(arguments)
    decision = import_module(f"tests.fitting.{options.decision}")
    with Corpus(options.corpus, options.only) as corpus:
        choices = collected(decision, corpus, options.cache)
    if all(choice.site == OWN_PAGES for choice in choices):
        parser.error(f"{options.corpus} has no labelled site to fit {options.decision} to")
    for name, table in decision.TABLES.items():
        if options.caution is not None:
            table = replace(table, caution=options.caution)
        if options.from_signs and not table.prior:
            table = replace(table, prior={feature: np.sign(weight) for feature, weight in table.weights.items()})
        if own := [choice for choice in choices if choice.table == name]:
            report(name, table, own)


if __name__ == "__main__":
    main()
