"""The exported XSLT leaves out what the extractor leaves out."""

import random

import pytest

from tests.exchange.test_stylesheet_export import bucket, items, scraped, stylesheet_of, transformed
from tests.extract.test_shown_values import HIDDEN_TEXTS
from tests.extract.test_widgets import CONTROL_TEXTS
from tests.page.test_visibility import HIDDEN, SHOWN


def markup(rng, depth=0):
    if depth > 2 or rng.random() < 0.3:
        return rng.choice(["a", "1.5", "15", " ", "", "<!-- -->"])
    tag = rng.choice(["span", "b", "div", "dialog"])
    attributes = rng.choice([rng.choice(HIDDEN), rng.choice(SHOWN), "aria-hidden=true", "class=sr-only", ""])
    return f"<{tag} {attributes}>{''.join(markup(rng, depth + 1) for _ in range(rng.randint(1, 3)))}</{tag}>"


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize(
    "rule", [{"css": "> *"}, {"block": "text", "lines": True}, {"css": "> *", "join": True}, {"css": "> *", "run": {}}]
)
def test_the_stylesheet_gives_the_same_text(rule, hidden):
    rng = random.Random(1)
    cells = [*HIDDEN_TEXTS, *CONTROL_TEXTS, *(f"<p>a<b {attributes}>b</b></p>" for attributes in HIDDEN + SHOWN)]
    cells += [markup(rng) + markup(rng) for _ in range(200)]
    html = "".join(f"<section>{cell}</section>" for cell in cells)
    wrapper = bucket({"name": "text", "hidden": hidden, **rule}, css="section", many=True)
    source, omitted = stylesheet_of(wrapper)
    expected = items(scraped(wrapper, html))
    assert not omitted and len(expected) > 100
    assert items(transformed(source, html)) == expected


@pytest.mark.parametrize("heading", ["Price", "Price (sort)"])
def test_the_stylesheet_finds_a_heading_with_a_hidden_part(heading):
    html = "<table><tr><th>Name<th>Price<span class=sr-only> (sort)</span><tr class=r><td>Tea<td>3</table>"
    source, _ = stylesheet_of(bucket({"name": "price", "column": heading}, css=".r", many=True))
    assert items(transformed(source, html)) == [("item", [("price", "3")])]


def test_the_stylesheet_takes_a_pictures_source():
    html = "<p><picture><source media=print><source srcset='/s.webp 1x, /l.webp 2x'><img src='data:,'></picture></p>"
    wrapper = bucket({"name": "image", "css": "img", "type": "image"}, css="p", many=True)
    assert items(transformed(stylesheet_of(wrapper)[0], html)) == [("item", [("image", "/l.webp")])]


@pytest.mark.parametrize(
    "rule", [{"block": "rating"}, {"block": "choice"}, {"css": "i", "type": "boolean"}, {"column": {"heading": "Fee"}}]
)
def test_the_stylesheet_names_the_readings_that_it_lacks(rule):
    _, omitted = stylesheet_of(bucket({"name": "title", "css": "b"}, {"name": "value", **rule}, css="p", many=True))
    assert ["value" in omission.name for omission in omitted] == [True]
