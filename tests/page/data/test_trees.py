import json
import random

import pytest

from studio.errors import PageError
from studio.limits import DATA_VALUES
from studio.page import Page, css_finder, data_key, data_kind, key_selector, members, xpath_finder

FEED = '<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Thé</title></entry></feed>'
PIECES = [
    "a",
    "A",
    "field",
    "item",
    " ",
    "é",
    "名",
    "<b>",
    "&amp;",
    '"',
    "'",
    "\\",
    "\n",
    "\r",
    "1",
    "@",
    ":",
    "]]>",
    "😀",
]


def texts(page, css):
    return [element.text for element in page.document.select(css)]


def random_text(chance):
    return "".join(chance.choices(PIECES, k=chance.randrange(4)))


def random_value(chance, depth=0):
    kind = chance.randrange(6 if depth < 4 else 4) if depth else chance.choice([4, 5])
    if kind == 4:
        return [random_value(chance, depth + 1) for _ in range(chance.randrange(4))]
    if kind == 5:
        return {random_text(chance): random_value(chance, depth + 1) for _ in range(chance.randrange(4))}
    return [random_text(chance), chance.choice([None, True, False]), chance.getrandbits(80), chance.random()][kind]


def value_of(element):
    kind = data_kind(element)
    if kind == "object":
        for member in members(element):
            assert css_finder(f"> {key_selector(member)}").every(element) == [member]
        return {data_key(member): value_of(member) for member in members(element)}
    if kind == "array":
        return [value_of(member) for member in members(element)]
    return element.text if kind == "string" else json.loads(element.text or "null")


def test_any_json_can_be_read_back_from_its_tree_and_each_key_has_a_selector():
    chance = random.Random(1)
    for _ in range(400):
        value = random_value(chance)
        assert value_of(Page(json.dumps(value), content_type="application/json").document.root) == value


def test_numbers_keep_their_spelling():
    assert texts(Page("[1.50, 1e3, -0, 12345678901234567890123]"), "item") == [
        "1.50",
        "1e3",
        "-0",
        "12345678901234567890123",
    ]


@pytest.mark.parametrize(
    "content",
    [
        '[{"a": "é"}, {"a": "b"}]',
        '{"a": "é"}\r\n\r\n{"a": "b"}\r\n',
        ')]}\',\n[{"a": "é"}, {"a": "b"}]',
        'show([{"a": "é"}, {"a": "b"}]);',
        json.dumps({"d": '[{"a": "é"}, {"a": "b"}]'}),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("content_type", [None, "text/html", "application/json"])
def test_json_is_read_however_it_is_sent(content, encoding, content_type):
    assert texts(Page(content.encode(encoding), content_type=content_type), "item > a") == ["é", "b"]


@pytest.mark.parametrize(
    "content",
    ["[1] A note", "{{ name }}", "<ul><li>a</ul>", '<?xml version="1.0"?><html><p>a', "<x-card>a</x-card>", ""],
)
def test_text_and_html_are_not_taken_for_data(content):
    assert Page(content).format == "html"


@pytest.mark.parametrize(
    "content", [FEED, FEED.encode("utf-16"), f'\n<?xml version="1.0" encoding="iso-8859-1"?>{FEED}'.encode("latin-1")]
)
def test_a_feed_is_found_by_css_and_xpath_despite_its_namespace(content):
    page = Page(content)
    assert texts(page, "entry > title") == xpath_finder("/feed/entry/title/text()").every(page.document) == ["Thé"]


def test_cdata_and_the_entities_of_careless_feeds_are_text():
    page = Page("<rss><a><![CDATA[<b>&nbsp;]]></a><a>caf&eacute; & bar &amp; &odd;</a></rss>")
    assert texts(page, "a") == ["<b>&nbsp;", "café & bar & &odd;"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"a": [1, 2', "not valid JSON.*line 1, column 12"),
        ('{"a": 1}\n{"a": }', "not valid JSON.*line 2"),
        ("[" * 100_000, "nested deeper"),
        ("[" * 300 + "]" * 300, "nested deeper"),
        ("[" + "0," * (DATA_VALUES + 1) + "0]", "more than the limit"),
        ("<rss>" + "<a>" * 5000 + "</a>" * 5000 + "</rss>", "nested deeper"),
        ("<rss><item></rss>", "not well-formed XML.*line 1"),
        ('<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "declares XML entities"),
    ],
    ids=range(8),
)
def test_bad_data_is_refused_with_its_cause(content, cause):
    with pytest.raises(PageError, match=f"^page: .*{cause}"):
        _ = Page(content).document


@pytest.mark.parametrize("whole", [FEED, '{"a": [1, {"b": "\\ud800\\u0000"}], "c": null}'])
def test_damaged_data_gives_a_tree_or_a_refusal(whole):
    chance, outcomes = random.Random(2), set()
    for _ in range(500):
        at = chance.randrange(len(whole))
        content = whole[:at] + random_text(chance) + whole[at + chance.randrange(3) :]
        try:
            outcomes.add(Page(content.encode()).document.root is not None)
        except PageError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_json_lines_of_one_line_are_still_a_list_and_empty_json_is_refused():
    assert texts(Page('{"a": "b"}\n', content_type="application/x-ndjson"), "json > item > a") == ["b"]
    with pytest.raises(PageError, match="it is empty"):
        _ = Page(" ", content_type="application/json").document


def test_a_number_in_brackets_stays_a_text():
    page = Page(json.dumps({"note": "[2024]", "inner": json.dumps({"name": "Dune"})}))
    assert texts(page, "note, inner > name") == ["[2024]", "Dune"]
