import json
import random

import pytest

from studio.errors import PageError
from studio.page import Page
from studio.page.data.devalue import unflattened
from studio.page.data.flight import flight_values
from studio.page.data.json_text import DECODER
from studio.page.data.scripts import script_data
from tests.page.data.test_trees import random_value

ROWS = '{"rows": [{"name": "\\u00c9mile"}, {"name": "B \\"b\\""}]}'
LITERAL = "{rows: [{name: '\\xc9mile', f: function () { return [1, 2] }}, /* , */ {'name': `B \"b\"`, on: !0,},]}"
FLAT = '[["Reactive", 1], {"rows": 2}, [3, 5], {"name": 4, "up": 1}, "Émile", {"name": 6, "x": -1}, "B \\"b\\""]'
STREAM = '1:I[5,[],""]\n2:T6,Émile3:["$","$L1",null,{"rows":[{"name":"$2"},"$4"]}]\n4:{"name":"B \\"b\\""}\n'


def flight(*pieces):
    return "".join(f"<script>self.__next_f.push([1,{json.dumps(piece)}])</script>" for piece in pieces)


@pytest.mark.parametrize(
    ("name", "html"),
    [
        ("__NEXT_DATA__", f'<script id=__NEXT_DATA__ type="application/json">{ROWS}</script>'),
        ("ld+json", f'<script type="application/ld+json">{ROWS}</script>'),
        ("__next_f", flight(STREAM[:40], STREAM[40:])),
        ("__NUXT_DATA__", f'<script id=__NUXT_DATA__ type="application/json">{FLAT}</script>'),
        (
            "__NUXT__",
            "<script>window.__NUXT__=(function(a,b){return {rows:[{name:a},{name:b}]}}('Émile','B \"b\"'))</script>",
        ),
        ("STATE", f"<script>// STATE = [1]\nwindow.STATE = {ROWS};</script>"),
        ("STATE", f"<script>$(function () {{ window['STATE'] = {LITERAL} }})</script>"),
        ("rows", f"<script>const rows = JSON.parse({json.dumps(ROWS)})</script>"),
        ("app.start", f"<script>app.start('#list', {LITERAL})</script>"),
        ("@data-props", f"<div data-props='{ROWS}'></div>"),
    ],
    ids=range(10),
)
def test_each_kind_of_embedded_data_gives_the_same_rows(name, html):
    page = Page(html)
    assert [one.text for one in page.embedded(name).select("json > rows > item > name")] == ["Émile", 'B "b"']
    assert name in page.embedded_pages()


def test_no_script_is_read_until_its_data_is_asked_for():
    page = Page(f"<p>a</p><script>a = {ROWS}</script>")
    assert page.text == "a"
    assert not page.has_read_data
    assert page.embedded("missing") is None


def test_what_a_script_computes_is_null():
    assert list(script_data("a = {b: 'x' + y, c: f(1, [2]), d: 'kept'}; e = 'x' + y")) == [
        ("a", {"b": None, "c": None, "d": "kept"})
    ]


def test_a_literal_is_read_as_the_json_that_it_equals():
    chance = random.Random(3)
    for _ in range(300):
        text = json.dumps([random_value(chance)], indent=1, ensure_ascii=chance.random() < 0.5)
        assert list(script_data(f"var a = {text};")) == [("a", DECODER.decode(text))]


def test_damaged_scripts_never_raise():
    chance, found = random.Random(4), 0
    pieces = [*"{}[]()\"'`\\,:$/*=\n", "JSON.parse(", "$4:name", "\\u{110000}", "-1", "Tff,"]
    for _ in range(1500):
        texts = []
        for whole in (f"a = {LITERAL}", STREAM, FLAT):
            at = chance.randrange(len(whole))
            texts.append(whole[:at] + "".join(chance.choices(pieces, k=2)) + whole[at + chance.randrange(4) :])
        html = f"<script>{texts[0]}</script>{flight(texts[1])}<script id=__NUXT_DATA__ type=json>{texts[2]}</script>"
        found += len(Page(html).embedded_pages())
    assert found > 1500


def test_references_that_loop_end():
    assert unflattened(DECODER.decode('[{"self": 0}]')) == {"self": None}
    assert flight_values('1:{"a":"$1","b":"$1:b"}\n') == [{"a": None, "b": None}]


def test_references_that_multiply_are_refused(monkeypatch):
    monkeypatch.setattr("studio.page.data.json_tree.DATA_VALUES", 1000)
    flat = json.dumps([[at + 1, at + 1] for at in range(60)] + ["x"])
    with pytest.raises(PageError, match="more than the limit"):
        Page(f"<script id=__NUXT_DATA__ type=application/json>{flat}</script>").embedded("__NUXT_DATA__")
