"""Generated groups, with products, with offers, come back as they went in."""

import html
import random
import re

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from studio.discover.alignment.tandem_repeats import Repeat, SuffixArray, tandem_repeats
from studio.discover.proposals import propose
from studio.discover.tag_pattern import group_name
from studio.extract import extract
from tests.discover.pages import CARD, each, framed
from tests.segment.page_layouts import BANNER, LISTS

GROUPS = [
    '<section class="range"><h2>{name}</h2>{products}</section>',
    '<div class="range"><div class="range-name">{name}</div><div class="body">{products}</div></div>',
    "<h2>{name}</h2><div>{products}</div>",
]
PRODUCTS = [
    '<div class="product"><h3><a href="{link}">{name}</a></h3>{note}{offers}</div>',
    '<article><a href="{link}">{name}</a>{note}<div>{offers}</div></article>',
    '<div class="product"><div class="top"><a href="{link}"><b>{name}</b></a></div>{offers}{note}</div>',
]
OFFERS = [
    ("<ul>{}</ul>", "<li><span class=seller>{seller}</span> <span class=price>{price}</span></li>"),
    ("<table>{}</table>", "<tr><td>{seller}</td><td>{price}</td></tr>"),
    ("<dl>{}</dl>", "<dt>{seller}</dt><dd>{price}</dd>"),
    ("<div class=offers>{}</div>", "<p class=offer><b>{seller}</b> <i>{price}</i></p>"),
]
NOISE = ["", "", "\n  ", "<!-- slot -->", "<script>track()</script>", '<div class="clear"></div>']


def generated(seed):
    """The page, and its data as nested lists."""
    chance = random.Random(seed)
    group, product, (holder, offer) = chance.choice(GROUPS), chance.choice(PRODUCTS), chance.choice(OFFERS)

    def words(count):
        return " ".join(
            "".join(chance.choices("abcdefghiklmnoprstu", k=chance.randint(4, 8))) for _ in range(count)
        ).title()

    def made_product():
        offers = [[words(1), f"${chance.randint(1, 99)}.{chance.randint(10, 99)}"] for _ in range(chance.randint(1, 4))]
        return [words(2), words(4) if chance.random() < 0.6 else None, f"/p/{chance.randrange(10**6)}", offers]

    def shown(name, note, link, offers):
        rows = "".join(offer.format(seller=seller, price=price) for seller, price in offers)
        note = f'<p class="note">{note}</p>' if note else ""
        return product.format(name=name, link=link, note=note, offers=holder.format(rows)) + chance.choice(NOISE)

    data = [[words(1), [made_product() for _ in range(chance.randint(2, 5))]] for _ in range(chance.randint(3, 6))]
    parts = [group.format(name=name, products="".join(shown(*one) for one in products)) for name, products in data]
    parts.insert(chance.randint(0, len(parts)), BANNER)
    return framed(chance.choice(NOISE).join(parts)), data


def as_lists(value):
    return (
        [as_lists(inner) for inner in (value.values() if isinstance(value, dict) else value)]
        if isinstance(value, dict | list)
        else value
    )


@pytest.mark.parametrize("seed", range(60))
def test_nested_data_comes_back(seed):
    page, data = generated(seed)
    [proposal] = propose([page], limit=1)
    assert as_lists(extract(proposal.wrapper, page, raw=True).records) == data


def leaves(record, found=None):
    found = {} if found is None else found
    for name, value in record.items():
        for one in value if isinstance(value, list) else filter(None, [value]):
            leaves(one, found) if isinstance(one, dict) else found.setdefault(group_name(name), []).append(one)
    return found


def captured(match):
    def text(markup):
        return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())

    return {name: list(map(text, values)) for name, values in match.capturesdict().items() if values and name[0] != "_"}


SPLIT = framed(
    "<ul>"
    + each(
        '<li><a href="/p?n={n}&amp;x">{plant} &amp; <b>co</b></a> by {place} - Pots: {n}0<img data-src="/{n}.jpg"></li>'
    )
    + "</ul>"
)
SAMPLES = {f"seed {seed}": [generated(seed)[0]] for seed in range(12)}
SAMPLES |= {
    name: [framed(LISTS[name])]
    for name in ("cards that are links", "pairs of rows", "lines", "grid of cells", "advert among the records")
}
SAMPLES |= {"split text": [SPLIT], "two pages": [framed(f"<ul>{each(CARD, 4, start)}</ul>") for start in (0, 4)]}


@pytest.mark.parametrize("pages", SAMPLES.values(), ids=SAMPLES)
def test_the_pattern_captures_the_wrappers_values(pages):
    [proposal] = propose(pages, limit=1)
    for page in pages:
        matches = regex.finditer(proposal.structure.pattern, page.document.html, timeout=10)
        records = extract(proposal.wrapper, page, raw=True).records
        assert records
        assert list(map(captured, matches)) == list(map(leaves, records))


def test_the_structure_reads_as_an_expression_over_tags():
    items = (
        f"<li><a href=/p/{n}>Plant {n}</a>{f'<i>Pot {n}</i>' * (n % 2)}{f'<b class=tag>t{n}</b>' * (n + 1)}"
        for n in range(4)
    )
    [proposal] = propose([framed(f"<ul>{''.join(items)}</ul>")])
    assert (
        proposal.structure.readable
        == "( <li> <a href={link}> {title} </a> ( <i> {text} </i> )? ( <b> {tag} </b> )+ </li> )+"
    )


@given(st.text("abc", max_size=40))
def test_repeats_equal_those_found_by_trying_everything(text):
    def has_period(start, end, period):
        return start >= 0 and end <= len(text) and text[start : end - period] == text[start + period : end]

    wanted = {}
    for period in range(1, len(text) // 2 + 1):
        for start in range(len(text)):
            for end in range(start + 2 * period, len(text) + 1):
                if has_period(start, end, period) and not (
                    has_period(start - 1, end, period) or has_period(start, end + 1, period)
                ):
                    wanted.setdefault((start, end), Repeat(start, end, period))
    assert tandem_repeats(text) == sorted(wanted.values())
    assert SuffixArray(text).order == sorted(range(len(text)), key=lambda at: [text.index(c) for c in text[at:]])


def test_repeats_inside_repeats_are_found():
    assert tandem_repeats("xabbabby") == [Repeat(1, 7, 3), Repeat(2, 4, 1), Repeat(5, 7, 1)]
