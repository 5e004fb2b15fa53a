import random
import shutil
import subprocess

import pytest
from lxml import etree

from studio import model
from studio.exchange.export import exported_files
from studio.extract import extract
from studio.output import to_text
from studio.page import Page
from tests.exchange.generated import STEPS, cases
from tests.exchange.html5lib_trees import parse_html


def shape(element):
    return (element.tag, [shape(child) for child in element] or (element.text or ""))


def stylesheet_of(wrapper):
    files = exported_files(wrapper)
    return files.contents[f"{wrapper.name}.map.xslt"], [one for one in files.omitted if "map.xslt" in one.cause]


def transformed(source, html, **parameters):
    return shape(
        etree.XSLT(etree.fromstring(source))(parse_html(html.encode())[0].getroottree(), **parameters).getroot()
    )


def scraped(wrapper, html, at=0):
    bucket = wrapper.buckets[at]
    records = extract(wrapper, Page(html), raw=True)[bucket.name]
    return shape(etree.fromstring(to_text(records, bucket, "xml", raw=True).encode()))


def items(result):
    return result[1] if isinstance(result[1], list) else []


def bucket(*children, **own):
    return model.from_json({"format": 1, "buckets": [{"name": "b", "children": list(children), **own}]})


@pytest.mark.parametrize("first", range(0, 500, 250))
def test_the_stylesheet_agrees_with_extract(first):
    filled = 0
    for seed, wrapper, html in cases(range(first, first + 250)):
        source, omitted = stylesheet_of(wrapper)
        if not omitted:
            expected = items(scraped(wrapper, html))
            assert items(transformed(source, html)) == expected, seed
            filled += bool(expected)
    assert filled > 40


@pytest.mark.skipif(not shutil.which("xsltproc"), reason="needs xsltproc")
def test_xsltproc_gives_the_same(tmp_path):
    compared = 0
    for seed, wrapper, html in cases(range(40)):
        source, omitted = stylesheet_of(wrapper)
        if not omitted:
            (tmp_path / "rules.xslt").write_bytes(source)
            (tmp_path / "page.xml").write_bytes(etree.tostring(parse_html(html.encode())[0]))
            done = subprocess.run(["xsltproc", "rules.xslt", "page.xml"], cwd=tmp_path, capture_output=True, check=True)
            assert items(shape(etree.fromstring(done.stdout))) == items(scraped(wrapper, html)), seed
            compared += 1
    assert compared > 20


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ({"css": "p", "steps": [{"do": "cut", "pattern": r"(a|b)+c"}]}, "no regular expressions"),
        ({"css": "script", "json": "price"}, "uses 'json'"),
        ({"css": "p:nth-child(2 of .a)"}, "no XPath 1.0 form"),
        ({"xpath": "//p[re:test(., 'a')]"}, "XPath 1.0 lacks"),
        ({"css": "p", "steps": [{"do": "constant", "text": "\x01"}]}, "a character that XML cannot"),
    ],
)
def test_what_xslt_cannot_say_is_named_and_left_out(rule, cause):
    source, omitted = stylesheet_of(bucket({"name": "title", "css": "h1"}, {"name": "hard", **rule}))
    assert [one.name for one in omitted] == ["b/hard"]
    assert cause in omitted[0].cause
    assert b"Left out: b/hard" in source
    assert transformed(source, "<h1>T</h1><p>abc</p>") == ("b", [("item", [("title", "T")])])


@pytest.mark.parametrize(
    "step",
    [
        *(model.codec.encode(step) for step in STEPS if step.pattern),
        *(
            {"do": "cut", "pattern": one}
            for one in (
                r"^\s*(.*?)(?:\.)?\s*$",
                r"^\s*(?:\.\.)?(.*?)\s*(?:(?<!\S)-(?!\S)|$)",
                r"^(?>.*?(?<!\S)-(?!\S))\s*(.*?)(?:(?<![^\W\d])k(?![^\W\d]))?\s*(?:,(?!\S)|$)",
                r"^(?>.*?\()(?>.*?(?<![^\W\d])a)\s*(?:(?<![^\W\d])k(?![^\W\d]))?(.*?)(?:\.\.)?\s*(?:\)|$)",
                r"a\s*(.+?)\s*k",
                r"(.+)\.\.",
            )
        ),
    ],
    ids=str,
)
def test_patterns_agree_on_awkward_texts(step):
    chance, parts = random.Random(0), [*"ak.-,()3é€; ", " ", " - ", "Price:", "EUR"]
    html = "".join(f"<p>{''.join(chance.choices(parts, k=chance.randint(0, 16)))}</p>" for _ in range(400))
    wrapper = bucket(
        {"name": "whole", "block": "text"}, {"name": "cut", "block": "text", "steps": [step]}, css="p", many=True
    )
    source, omitted = stylesheet_of(wrapper)
    expected = scraped(wrapper, html)
    assert (transformed(source, html), omitted) == (expected, [])
    assert sum(len(fields) == 2 for _, fields in expected[1]) > 10


def test_a_parameter_chooses_a_further_bucket():
    buckets = [{"name": "a", "css": "h1"}, {"name": "more tags", "css": "i", "many": True}]
    wrapper, html = model.from_json({"format": 1, "buckets": buckets}), "<h1>T</h1><i>x</i><i>y</i>"
    source, _ = stylesheet_of(wrapper)
    assert transformed(source, html) == scraped(wrapper, html)
    assert transformed(source, html, bucket="'more_tags'") == scraped(wrapper, html, 1)


def test_long_texts_stay_within_the_depth_of_recursion():
    wrapper = bucket(
        {"name": "lines", "css": "pre", "lines": True},
        {"name": "words", "css": "pre", "steps": [{"do": "split", "pattern": " "}]},
        {"name": "markup", "css": "pre", "block": "all"},
    )
    html = "<pre>" + "a &amp; b\n" * 5000
    assert transformed(stylesheet_of(wrapper)[0], html) == scraped(wrapper, html)
