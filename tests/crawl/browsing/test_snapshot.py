import json
import random

import pytest

from studio.fetch.browser.session import Session
from studio.fetch.http import HttpFetcher
from studio.fetch.request import Request
from studio.page import Element, Text

TAGS = "div p a b li ul dl dd dt h1 h2 form button nobr table tbody tr td caption colgroup select option optgroup pre"
TAGS += " ruby rt span object x-card"
BUILD = """(plan) => { const build = ([tag, children]) => { const element = document.createElement(tag);
  element.append(...children.map((child) => typeof child === "string" ? child : build(child))); return element; };
  document.body.replaceChildren(build(JSON.parse(plan))); }"""


@pytest.fixture
def tab(site, pool):
    session, request = Session(pool, HttpFetcher()), Request(site.url + "/login")
    with session.tab(request) as tab:
        tab.request(request)
        tab.look()
        yield tab
    session.close()


def planned(chance, depth, parent=""):
    tag = chance.choice([tag for tag in TAGS.split() if (parent, tag) != ("table", "tr")])
    children = [planned(chance, depth - 1, tag) for _ in range(chance.randint(1, 3) if depth else 0)]
    if chance.random() < 0.5:
        children.insert(chance.randint(0, len(children)), chance.choice(["x", "\n<i>&amp;", " ", "é\r"]))
    return [tag, children]


def shape(element):
    return [element.tag, [one.data if isinstance(one, Text) else shape(one) for one in element]]


def test_any_tree_that_a_script_builds_parses_back_the_same(tab):
    chance = random.Random(6)
    for _ in range(10):
        plan = ["div", [planned(chance, 5, "div") for _ in range(20)]]
        tab.run(tab.page.evaluate(BUILD, json.dumps(plan)))
        view = tab.look()
        root = view.page.document.select_one("body > div")
        assert shape(root) == plan
        assert all(view.stamp_of(one) for one in root.iter_elements() if isinstance(one, Element))


def test_awkward_content_stays_what_it_is(tab):
    source = """document.body.innerHTML = `<form><input name=attributes><input type=password value=hidden></form>
      <svg><title>t</title><foreignObject><p>in</p></foreignObject></svg><div id=host><b slot=s>light</b></div>
      <script type=application/json></script><table></table>`;
      host.attachShadow({mode: "open"}).innerHTML = "before <slot name=s></slot> after";
      document.querySelector("table").append(document.createElement("tr"));
      document.body.querySelector("script").text = '"<!--<script></script>"'"""
    tab.run(tab.page.evaluate(source))
    page = tab.look().page
    assert page.document.select_one("#host").text == "before light after"
    assert page.document.select_one("svg > * > p").text == "in"
    assert page.document.select_one("table > tbody > tr") is not None
    assert json.loads(page.document.select_one("body script").text) == "<!--<script></script>"
    assert "hidden" not in page.content
