"""How long a click, learning from two examples and discovery take on the first page of each labelled list site.

python -m tests.benchmarks.learning_times CORPUS [--only TEXT] [--task click|learn|discover] [--slowest N]

Each time is the best of a few rounds. A page is parsed beforehand, as it is in the window, and anew for each round.
"""

import argparse
import math
import statistics
import time
import warnings
from collections import defaultdict
from contextlib import suppress

import studio
from tests.fitting.corpus import Corpus


def parsed(content):
    page = studio.Page(content)
    page.document  # noqa: B018 (parsed on first use)
    return page


def learn(content, records):
    page, start = parsed(content), time.perf_counter()
    studio.learn([(page, [records[0], max(records[1:], key=len)])], many=True)
    yield "", time.perf_counter() - start


def discover(content, records):
    page, start = parsed(content), time.perf_counter()
    studio.discover([page])
    yield "", time.perf_counter() - start


def click(content, records):
    """One click on each value of the second record that is the whole text of just one element."""
    page, wrapper = parsed(content), None
    for name, css in clicked_elements(page, records[1]):
        start = time.perf_counter()
        wrapper = studio.click(page, css, name, wrapper=wrapper)
        yield name, time.perf_counter() - start


def clicked_elements(page, record):
    innermost = defaultdict(list)
    for element in page.document.select("body :not(script, style, noscript)"):
        text = "".join(element.text.split())
        innermost[text] = [one for one in innermost[text] if one != element.parent] + [element]
    places = {name: innermost["".join(str(value).split())] for name, value in record.items() if value}
    return [(name, css_path(found[0])) for name, found in places.items() if len(found) == 1]


def css_path(element):
    steps = []
    while element.tag != "html":
        steps.append(f":nth-child({element.parent.select(':scope > *').index(element) + 1})")
        element = element.parent
    return " > ".join(["html", *reversed(steps)])


TASKS = {task.__name__: task for task in (click, learn, discover)}


def times_of(task, sites, rounds):
    best = defaultdict(lambda: float("inf"))
    for site, truth in sites:
        name, records = next(iter(truth.items()))
        for _ in range(rounds):
            with suppress(studio.StudioError):
                for part, seconds in task((site / name).read_bytes(), records):
                    best[site.name, part] = min(best[site.name, part], seconds)
    return best


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--only", default="", help="the sites whose name holds this text")
    parser.add_argument("--task", choices=TASKS, action="append")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--slowest", type=int, default=0, help="name so many of the slowest")
    asked = parser.parse_args()
    warnings.simplefilter("ignore")
    with Corpus(asked.corpus, asked.only) as corpus:
        sites = corpus.sites("lists")
        for name in asked.task or TASKS:
            best = times_of(TASKS[name], sites, asked.rounds)
            times = sorted(seconds * 1000 for seconds in best.values())
            median, high = statistics.median(times), times[math.ceil(0.95 * len(times)) - 1]
            print(f"{name} ({len(times)}): median {median:.0f} ms, 95th percentile {high:.0f}, worst {max(times):.0f}")
            for key in sorted(best, key=best.get, reverse=True)[: asked.slowest]:
                print(f"  {best[key] * 1000:5.0f} ms", *key)


if __name__ == "__main__":
    main()
