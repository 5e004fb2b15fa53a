"""How long discovery takes, from the page's bytes to finished wrappers."""

import subprocess
import sys

import studio
from studio.discover.alignment.tandem_repeats import tandem_repeats
from tests.benchmarks.harness import benchmark
from tests.discover.pages import framed

ROW = '<tr><td><a href="/p/{n}">Plant number {n}</a><td>Town {town}<td>${n}.50<td>2024-05-{day:02}<td>{town}'
CARD = (
    '<li class=plant><img src="/{n}.jpg"><h3><a href="/p/{n}">Plant number {n}</a></h3><span class=price>${n}.50</span>'
)
RUN = '<dt><a href="/p/{n}">Plant number {n}</a><dd>Town {town}'
GROUP = "<section><h2>Range {n}</h2><ul>" + CARD * 3 + "</ul></section>"


def page_of(start, template, size):
    return framed(start + "".join(template.format(n=n, town=n % 97, day=n % 28 + 1) for n in range(size))).source


def discovering(html, size):
    assert len(studio.discover([studio.Page(html)])[0].extract(studio.Page(html)).records) == size
    return lambda: studio.discover([studio.Page(html)])


@benchmark("Discover a page of cards", "Python", 24, "records")
def cards(size, folder):
    yield discovering(page_of("<ul>", CARD, size), size)


@benchmark("Discover a long table", "Python", 2000, "rows", rounds=1)
def table(size, folder):
    yield discovering(page_of("<table><tr><th>Name<th>Town<th>Price<th>Day<th>Left", ROW, size), size)


@benchmark("Discover runs of siblings", "Python", 2000, "records", rounds=1)
def runs(size, folder):
    yield discovering(page_of("<dl>", RUN, size), size)


@benchmark("Discover nested lists", "Python", 20, "groups")
def nested(size, folder):
    yield discovering(page_of("", GROUP, size), 3 * size)  # The cards of all groups are proposed first.


@benchmark("Find consecutive repeats", "Python", 2000, "tags", rounds=1)
def repeats(size, folder):
    tags = [tag for n in range(size) for tag in ("h2", *["dt", "dd"] * (n % 5))][:size]
    yield lambda: tandem_repeats(tags)


@benchmark("Discover a saved page", "command line", 24, "records")
def command(size, folder):
    (folder / "page.html").write_text(page_of("<ul>", CARD, size), encoding="utf-8")
    line = [sys.executable, "-m", "studio", "discover", folder / "page.html", "-o", folder / "plants.json"]
    yield lambda: subprocess.run(line, check=True, capture_output=True)
