"""Cases for measuring verification and repair, from a folder of labelled pages.

The folder holds `lists`, `detail` and `redesign` (each perhaps one level down), with a folder for each site: its pages
and their labels in truth.json.
"""

import codecs
import html
import json
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import studio
from studio.extract import trace
from studio.page import Page, Text
from tests.verify.redesigns import REDESIGNS, rebuilt, redesigned

REPEATED = {"ingredients", "instructions"}


class Case(NamedTuple):
    kind: str
    site: str
    wrapper: Any
    old: Page
    new: Page
    truth: Any  # The new page's rows, or for a single record the right values of each property.


def sites(corpus, kind):
    labels = [*Path(corpus).glob(f"{kind}/*/truth.json"), *Path(corpus).glob(f"{kind}-*/{kind}/*/truth.json")]
    return [(path.parent, json.loads(path.read_text("utf-8"))) for path in sorted(labels)]


def plain(value):
    if isinstance(value, list | tuple):
        return tuple(map(plain, value))
    return "" if value is None else re.sub(r"[\s\u200b\ufeff]+", "", unquote(html.unescape(str(value))))


def right_values(name, labels):
    """Each as a tuple of texts; none where the page has no such value."""
    values = plain(labels.get(name, []))
    return {values} - {()} if name in REPEATED else {(value,) for value in values}


def score(case, records):
    """Record F1 of a list; the share of right values of a single record."""
    names = [prop.name for prop in case.wrapper.buckets[0].children]
    if isinstance(case.truth, list):
        found, wanted = (
            Counter(tuple(plain(row.get(n)) for n in names) for row in side) for side in (records, case.truth)
        )
        return 2 * (found & wanted).total() / (found.total() + wanted.total())
    given = {name: plain(records[0].get(name)) if records else "" for name in names}
    given = {name: (value,) if value and isinstance(value, str) else value or () for name, value in given.items()}
    return sum(given[name] in (right_values(name, case.truth) or {()}) for name in names) / len(names)


def learn_record(*examples):
    records = [{n: v if n in REPEATED else v[0] for n, v in labels.items() if v} for _, labels in examples]
    return studio.learn([(page, [record]) for (page, _), record in zip(examples, records, strict=True)], many=False)


def learn_rows(page, rows):
    return studio.learn([(page, [rows[0], max(rows[1:], key=len)])], many=True)


def scrambled(page, labels):
    """The page and its labels with other letters in the values, so that remembering them is no help."""
    own, values = Page(page.content), {plain(value) for values in labels.values() for value in values}
    holders = [one for one in own.document.select("body :not(script, style)") if plain(one.text[:9000]) in values]
    for node in {node for one in holders for node in one.descendants if isinstance(node, Text)}:
        node.data = codecs.encode(node.data, "rot13")
    return Page(own.document.html), {n: [codecs.encode(v, "rot13") for v in values] for n, values in labels.items()}


def real_redesigns(site, truth):
    old, new = (Page.from_file(site / name) for name in ("old.html", "new.html"))
    if isinstance(truth["old.html"], list):
        yield Case("real list", site.name, learn_rows(old, truth["old.html"]), old, new, truth["new.html"])
        return
    for kind, (page, labels) in (
        ("real", (old, truth["old.html"])),
        ("real, blind", scrambled(old, truth["old.html"])),
    ):
        yield Case(kind, site.name, learn_record((page, labels)), page, new, truth["new.html"])


def list_redesigns(site, truth):
    """The second page redesigned or, of a site with one page, the second half of its records."""
    pages = [(Page.from_file(site / name), column_rows(site, rows)) for name, rows in truth.items()]
    wrapper = learn_rows(*pages[0])

    def records(page):
        return [record.nodes for record in trace(wrapper, page, raw=True).records]

    (old, old_rows), (new, rows) = pages[0], pages[-1]
    if score(Case("", "", wrapper, old, new, rows), wrapper.extract(new, raw=True).records) < 1:
        return  # Its records cannot be told from the rest of the page, so it cannot be redesigned by them.
    learnt = wrapper
    if len(pages) == 1:
        half = len(rows) // 2
        if half < 3:
            return
        old, new = _without(old, records, slice(half, None)), _without(old, records, slice(half))
        learnt, rows = learn_rows(old, old_rows[:half]), rows[half:]
    yield Case("list unchanged", site.name, learnt, old, new, rows)
    for kind in REDESIGNS:
        yield Case(f"list {kind}", site.name, learnt, old, redesigned(new, records, kind, site.name), rows)
    yield Case("list rebuilt", site.name, learnt, old, rebuilt(new, records, rows, site.name), rows)


def column_rows(site, rows):
    """A search result's text is the whole record, which is no column."""
    whole = site.name.startswith("serp") and "title" in rows[0]
    return [{name: value for name, value in row.items() if not (whole and name == "text")} for row in rows]


def _without(page, records, part):
    own = Page(page.content)
    for record in records(own)[part]:
        for node in record:
            node.extract()
    return Page(own.document.html)


def detail_cases(sites_of):
    """Other pages of a site, unchanged and redesigned; a like site standing in for a redesign that kept nothing."""
    known = [(site, [(Page.from_file(site / n), v) for n, v in truth.items()]) for site, truth in sites_of("detail")]
    for number, (site, pages) in enumerate(known):
        seen = 3 if len(pages) >= 10 else 1
        try:
            wrapper, old = learn_record(*pages[:seen]), pages[0][0]
        except studio.StudioError:
            continue
        for page, labels in pages[seen : seen + 7]:
            yield Case("unchanged", site.name, wrapper, old, page, labels)
        names = [prop.name for prop in wrapper.buckets[0].children]
        for at, (page, labels) in enumerate(pages[seen : seen + 2]):
            kind = ("all", "classes", "cards")[(number + at) % 3]
            new = redesigned(page, lambda own: [(own.document.select_one("body"),)], kind, site.name)
            yield Case("other record", site.name, wrapper, old, new, labels)
            yield Case("value gone", site.name, wrapper, old, *_blanked(new, labels, names[(number + at) % len(names)]))
        like = [other for other in known[number + 1 :] + known[:number] if _trade(other[0]) == _trade(site)]
        for _, [(page, labels), *_] in [other for other in like if set(names) <= other[1][0][1].keys()][:2]:
            yield Case("other site", site.name, wrapper, old, page, labels)


def _trade(site):
    source, _, name = site.name.partition("--")
    return name.partition("-")[0] if source == "swde" else source


def _blanked(page, labels, name):
    own, values = Page(page.content), set(plain(labels[name]))
    for element in own.document.select("body *, meta, script, title"):
        text = plain(element.attr("content") or element.text[:200_000])
        if text in values or (not element.select_one("*") and any(value in text for value in values)):
            element.extract()
    return Page(own.document.html), labels | {name: []}


def all_cases(sites_of):
    """`sites_of` gives the folder and the labels of each site of a kind."""
    for kind, cases in (("redesign", real_redesigns), ("lists", list_redesigns)):
        for site, truth in sites_of(kind):
            with suppress(studio.StudioError):  # Labels that are not on their page.
                yield from cases(site, truth)
    yield from detail_cases(sites_of)
