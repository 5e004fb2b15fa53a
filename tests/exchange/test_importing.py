import copy
import json
import random

import pandas
import pytest
import selectorlib
import yaml
from click.testing import CliRunner

import studio
from studio.cli.entry import studio as command
from studio.demo.site import SampleSite
from studio.exchange.export import KINDS, exported_files
from studio.exchange.importers.importing import import_content
from studio.extract import extract
from studio.fetch.pages import fetch_page
from studio.model import dumps, loads
from tests.damage import damaged
from tests.exchange.test_web_scraper import SHOP, selector

HTML = """<!doctype html><h1>A <b>sh</b>op</h1><ul>
<li class="item new" id=a><a href=/1><span class=name>One</span></a> <span class=price>£<b>12</b></span><img src=1.png>
  <i>red</i><i>blue</i><ul><li class=part>x</li></ul></li>
<li class=item id=b><span class=name>Two</span><i>green</i></li></ul>
<table><tr class=story><td>Story 7</td></tr><tr class=gap></tr><tr class=sub><td><b>42 points</b></td></tr></table>"""
TEMPLATE = """
title: {css: h1, type: Text}
first_cell: {css: table > tr > td}
by_xpath: {xpath: "//table/tr[3]", css: null}
from_body: {xpath: body/h1/b, type: HTML}
items:
    css: li.item
    xpath: null
    multiple: true
    type: Text
    children:
        name: {css: span.name}
        itself: {css: .item, type: Attribute, attribute: id}
        own: {css: "", type: Attribute, attribute: class}
        price: {css: "li > span.price", type: Text}
        link: {css: a, type: Link}
        address: {css: a, type: Attribute, attribute: href}
        photo: {css: img, type: Image}
        colours: {css: i, multiple: true}
        blue: {css: 'i:contains("bl")'}
        part: {css: ul, children: {label: {css: li}}}
"""
SCHEMA = {
    "name": "Shop items",
    "baseSelector": "li.item",
    "baseFields": [{"name": "id", "type": "attribute", "attribute": "id"}],
    "fields": [
        {"name": "name", "selector": "ul .name", "type": "text", "transform": "strip"},
        {"name": "link", "selector": "a", "type": "attribute", "attribute": "href", "default": "none"},
        {"name": "markup", "selector": "i:-soup-contains('re')", "type": "html"},
        {"name": "amount", "selector": ".price", "type": "regex", "pattern": r"£(\d+)"},
        {"name": "digit", "selector": ".price", "type": ["text", "regex"], "pattern": r"(\d)(\d)", "group": 2},
        {"name": "colours", "selector": "i", "type": "list", "fields": [{"name": "colour", "type": "text"}]},
        {
            "name": "first",
            "selector": "ul",
            "type": "nested",
            "fields": [{"name": "p", "selector": "li", "type": "text"}],
        },
        {"name": "parts", "selector": ".part", "type": "nested_list", "fields": [{"name": "q", "type": "text"}]},
    ],
}
SITEMAP = {
    "_id": "shop",
    "startUrl": ["https://shop.example/"],
    "websiteStateSetup": {"enabled": True, "actions": [{"type": "passwordInput", "selector": "#p", "value": "x"}]},
    "selectors": [
        selector("p", "Pagination", "a.more", "_root", "p", paginationType="clickMore"),
        selector("card", "ElementClick", ".card", "p", multiple=True, clickElementSelector="b", clickType="clickOnce"),
        selector("name", "Text", "h3:contains(o):eq(0)", "card", regex=r"\w+"),
        selector("link", "Link", "a", "card"),
        selector("t", "Table", "table", "link", columns=[{"header": "Age", "name": "age", "extract": True}]),
        selector("g", "Group", "i", "link", extractAttribute="title"),
    ],
}


@pytest.mark.parametrize("base", [None, "https://shop.example/list/"])
def test_a_template_gives_what_selectorlib_gives(base):
    imported = import_content(TEMPLATE)
    theirs = selectorlib.Extractor.from_yaml_string(TEMPLATE).extract(HTML, base_url=base)
    assert (imported.format, imported.omitted) == ("selectorlib", [])
    assert extract(imported.wrapper, studio.Page(HTML, base)).records == [theirs]


def test_studio_run_gives_selectorlibs_records_on_the_sample_site(tmp_path):
    template = "books: {css: 'h3:has(a)', multiple: true, children: {title: {css: a}, link: {css: a, type: Link}}}"
    (tmp_path / "books.yml").write_text(template)
    with SampleSite() as site:
        page = fetch_page(site.url + "books")
        table = pandas.DataFrame(studio.run(studio.import_rules(tmp_path / "books.yml"), page.url))
    theirs = selectorlib.Extractor.from_yaml_string(template).extract(page.source, base_url=page.url)["books"]
    assert table.to_dict("records") == theirs
    assert table.shape == (12, 2)


def test_a_crawl4ai_schema():
    imported = import_content(json.dumps(SCHEMA))
    assert (imported.format, imported.omitted) == ("Crawl4AI", [])
    first, second = extract(imported.wrapper, studio.Page(HTML)).records
    assert first == {
        **{"id": "a", "name": "One", "link": "/1", "markup": "<i>red</i>", "amount": "12", "digit": "2"},
        **{"colours": [{"colour": "red"}, {"colour": "blue"}], "first": {"p": "x"}, "parts": [{"q": "x"}]},
    }
    assert (second["link"], second["amount"], second["parts"]) == ("none", None, [])


@pytest.mark.parametrize(("base", "inner"), [("tr.story", "b"), ("//tr[@class='story']", ".//b")])
def test_a_source_is_a_later_sibling_and_code_is_refused(base, inner):
    fields = [
        {"name": "points", "source": "+ tr.sub", "selector": inner, "type": "text", "transform": "uppercase"},
        {"name": "twice", "type": "computed", "expression": "points * 2"},
    ]
    imported = import_content(json.dumps({"baseSelector": base, "fields": fields}))
    assert extract(imported.wrapper, studio.Page(HTML)).records == [{"points": "42 points"}]
    assert list(map(str, imported.omitted)) == [
        "points: its setting 'transform' is not carried over",
        "twice: is left out: it is computed, and a wrapper holds no code",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [TEMPLATE, json.dumps(SCHEMA, indent=1, ensure_ascii=False), json.dumps(SITEMAP)])
def test_a_file_saved_on_windows_reads_the_same(text, encoding):
    assert import_content(("\n" + text).replace("\n", "\r\n").encode(encoding)) == import_content(text)


def test_a_file_copied_from_a_forum_reads_the_same():
    copied = "```json\n" + json.dumps(SITEMAP).replace("SelectorText", "selectorText ") + "\n```\n"
    assert import_content(copied) == import_content(json.dumps(SITEMAP))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is no wrapper"),
        (b"\xff\xfa\xe9", "not UTF-8"),
        (b'{"selectors": [', "not valid JSON"),
        (b"a: [", "line 1"),
        (b"a: !!python/object/apply:os.getcwd []", "valid YAML"),
        (b"<xsl:stylesheet/>", "studio run"),
        (b'{"format": 9}', "newer format"),
        (b'{"baseSelector": "((", "fields": []}', "baseSelector"),
        (b"a: {css: '(('}", "gives no value to extract; a: "),
        (b"[" * 100_000, "nested deeper"),
        (b"a: &a {css: a, children: {b: *a}}", "nested deeper"),
        (b"a: &a {css: a}\nb: [" + b"*a," * 31 + b"]", "aliases"),
        (b"a: b\n" * 60_000, "larger than the limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_named(content, cause):
    with pytest.raises(studio.StudioError, match=f"^rules.txt: .*{cause}"):
        import_content(content, "rules.txt")


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield data, key
        yield from places(value)


def mutated(data, chance):
    data = copy.deepcopy(data)
    odd = [
        None,
        True,
        0,
        -1,
        1.5,
        "",
        " ",
        [],
        {},
        [[]],
        {"a": 1},
        "((",
        "\x00",
        "\ud800",
        "_root",
        "a,",
        ">",
        ":eq(1)",
        "a::text",
    ]
    for _ in range(chance.randint(1, 3)):
        found = list(places(data))
        (holder, key), (other, other_key) = chance.choice(found), chance.choice(found)
        if isinstance(holder[key], str) and chance.random() < 0.4:
            at = chance.randint(0, len(holder[key]))
            holder[key] = (
                holder[key][:at] + chance.choice("()[]'\"\\:,>*|/ ") + holder[key][at + chance.randint(0, 2) :]
            )
        else:
            holder[key] = copy.deepcopy(chance.choice([*odd, *[other[other_key]] * 10]))
    return data


@pytest.mark.parametrize("data", [SITEMAP, SCHEMA, yaml.safe_load(TEMPLATE)], ids=["sitemap", "schema", "template"])
def test_a_damaged_file_gives_a_usable_wrapper_or_a_message(data, seeds=range(300)):
    usable = 0
    for seed in seeds:
        try:
            wrapper = import_content(json.dumps(mutated(data, random.Random(seed)))).wrapper
        except studio.StudioError:
            continue
        assert loads(dumps(wrapper)) == wrapper, seed
        extract(wrapper, SHOP)
        if seed % 20 == 0:
            assert all(exported_files(wrapper, kind).contents for kind in KINDS), seed
        usable += 1
    assert usable > len(seeds) / 2


@pytest.mark.parametrize("text", [json.dumps(SITEMAP), json.dumps(SCHEMA), TEMPLATE], ids=["sitemap", "schema", "yaml"])
def test_damaged_bytes_give_a_usable_wrapper_or_a_message(text):
    for seed in range(100):
        try:
            wrapper = import_content(damaged(text.encode(), seed), "rules").wrapper
        except studio.StudioError as error:
            assert str(error).startswith("rules"), seed
        else:
            assert loads(dumps(wrapper)) == wrapper, seed


def test_the_command_lists_what_it_leaves_out(tmp_path):
    source, target = tmp_path / "shop.yml", tmp_path / "shop.wrapper.json"
    source.write_text("price: {css: .price, format: Price}")
    done = CliRunner().invoke(command, ["import", str(source), "-o", str(target)])
    assert (done.exit_code, "price: its setting 'format' is not carried over" in done.stderr) == (0, True)
    assert studio.load(target).extract(studio.Page(HTML)).records == [{"price": "£ 12"}]
    with pytest.warns(UserWarning, match="'format'"):
        assert studio.import_rules(source) == studio.load(target)
    assert CliRunner().invoke(command, ["import", str(source), "-o", str(source)]).exit_code == 2
    assert source.read_text().startswith("price")
