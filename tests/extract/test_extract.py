import pytest

from studio.errors import WrapperError
from studio.extract import check, extract, extract_followed, trace, unsourced
from studio.model import Property as P
from studio.model import Rule, SiblingRangeRule, Step, Wrapper
from studio.page import Page

URL = "https://shop.example/list/"


def run(html, *children, raw=False, wrapper=None, **bucket):
    """Every case also checks that tracing gives the same values."""
    wrapper = Wrapper(buckets=(P(name="item", children=children, **bucket),), **wrapper or {})
    check(wrapper)
    result = extract(wrapper, Page(html, URL), raw)
    assert unsourced(trace(wrapper, Page(html, URL), raw).records) == result.records
    return result


def rows(html, *children, **options):
    return [tuple(record.values()) for record in run(html, *children, **options).records]


def value(html, **prop):
    return rows(f"<i>x</i>{html}", P(name="value", **prop), P(name="there", css="i"))[0][0]


NAME, PRICE = P(name="name", css="b"), P(name="price", css="u", type="money")
LIST = {"css": "li", "many": True}


def test_a_gap_shifts_nothing_and_a_blank_record_is_none():
    html = "<li><b>A</b><u>$0</u><li><b>B</b><li><li><u>$2</u>"
    assert rows(html, NAME, PRICE, **LIST) == [("A", 0), ("B", None), (None, 2)]


def test_raw_skips_only_typing_and_resolving():
    link = P(name="link", css="a", attribute="href", url=True)
    cut = P(name="price", css="u", type="money", steps=(Step(do="cut", pattern=r"now (\S+)"),))
    html = "<li><a href=' ../x '></a><u>was $9, now $5</u>"
    assert rows(html, link, cut, **LIST) == [("https://shop.example/x", 5)]
    assert rows(html, link, cut, raw=True, **LIST) == [("../x", "$5")]


def test_a_value_that_is_not_of_its_type_is_reported():
    result = run("<li><b>A</b><u>$1</u><li><b>B</b><u>ask us</u>", NAME, PRICE, **LIST)
    assert result.records[1]["price"] is None
    assert list(map(str, result.problems)) == [f"{URL}, record 2, price: 'ask us' cannot be read as money"]


def test_an_ambiguous_date_is_reported_unless_its_order_is_known():
    day = {"css": "p", "type": "date"}
    assert "day and month" in run("<b>A</b><p>01/02/2024", NAME, P(name="day", **day)).problems[0].cause
    assert value("<p>01/02/2024", date_order="MDY", **day) == "2024-01-02"


@pytest.mark.parametrize(
    ("html", "prop", "wanted"),
    [
        ("<p>a<b>b</b>c", {"xpath": "//p/text()[2]"}, "c"),
        ("<p>a<b>b</b>", {"css": "p", "block": "all"}, "<p>a<b>b</b></p>"),
        ("<p><img src=a><b><img data-src=/b>", {"css": "p", "block": "image"}, [URL + "a", "https://shop.example/b"]),
        ("<p>a<b>b</b><b>c</b>", {"css": "p", "block": "xpath", "block_xpath": "count(b)"}, "2"),
        ("<p>a<br>b", {"css": "p", "lines": True}, "a\nb"),
        ("<p>a<b>b</b>c<br>d<s>no</s>", {"xpath": "//p/node()[not(self::s)]", "join": True}, "abc d"),
        ("<p>a<p><p>b", {"css": "p", "many": True}, ["a", "b"]),
        ("", {"css": "p", "many": True}, []),
        ("<p><a href=x>y</a>", {"css": "p", "url": True}, URL + "x"),
        ("<p>1; 2", {"css": "p", "type": "integer", "steps": (Step(do="split", pattern=";"),)}, [1, 2]),
        ("<p>a-b", {"css": "p", "steps": (Step(do="replace", pattern="-", text="+"),)}, "a+b"),
        ("<p>a", {"css": "p", "steps": (Step(do="cut", pattern=r"\d"), Step(do="default", text="n/a"))}, "n/a"),
        ("", {"steps": (Step(do="constant", text="shop"),)}, "shop"),
        ("<p>unmapped", {}, None),
        ("<s>2</s>", {"css": "p", "type": "integer", "otherwise": (P(css="q"), P(css="s"))}, 2),
        ("<h2>a</h2> b <b>c</b><hr>d", {"css": "h2", "run": SiblingRangeRule(until="hr")}, "a b c"),
        (
            '<script>{}</script><script>{"@graph": [{"@type": ["Product"], "offers": [{"price": 9.50}]}]}</script>',
            {"css": "script", "json": "@Product.offers.price"},
            "9.50",
        ),
    ],
)
def test_what_a_property_reads(html, prop, wanted):
    assert value(html, **prop) == wanted


def test_records_nest():
    inner = P(name="drinks", children=(NAME,), **LIST)
    html = "<div><h2>Tea</h2><li><b>Green</b><li><b>Black</b></div><div><h2>None</h2></div>"
    wanted = [("Tea", [{"name": "Green"}, {"name": "Black"}]), ("None", [])]
    assert rows(html, P(name="group", css="h2"), inner, css="div", many=True) == wanted


def test_a_run_is_a_record_and_can_look_outside_itself():
    html = "<h1>Jobs</h1><h2>Spring</h2><p>Sow<p>Water<h2>Summer</h2>"
    children = P(name="season", css="h2"), P(name="jobs", css="p", many=True), P(name="all", xpath="preceding::h1")
    assert rows(html, *children, css="h2", many=True, run=SiblingRangeRule()) == [
        ("Spring", ["Sow", "Water"], "Jobs"),
        ("Summer", [], "Jobs"),
    ]


def test_runs_between_separators():
    text = P(name="text", xpath=".")
    assert rows("<p>a<br>b <i>c</i><br><br>d</p>", text, css="br", many=True, run=SiblingRangeRule(between=True)) == [
        ("a",),
        ("b c",),
        ("d",),
    ]


def test_columns_by_heading_follow_a_moved_column_and_merged_cells():
    html = "<table><tr><th>Stop<th>Line<tr><td>Mill<td rowspan=2>North<tr><td>Quay</table>"
    children = P(name="line", column="Line"), P(name="stop", column=1), P(name="gone", column="Time")
    assert rows(html, *children, css="tr:has(td)", many=True) == [("North", "Mill", None), ("North", "Quay", None)]


def test_a_second_layout_serves_where_the_first_gives_nothing():
    detail = P(css="article", children=(P(name="price", css="em", key=True),))
    assert rows("<article><em>$3</em>", NAME, PRICE, otherwise=(detail,), **LIST) == [(None, 3)]


def test_a_record_without_its_key_is_dropped_and_counted():
    key = P(name="name", css="b", key=True)
    result = run("<li><b>A</b><li><u>$2</u>", key, PRICE, **LIST)
    assert (result.status, len(result.records), result.dropped) == ("ok", 1, 1)
    result = run("<ul class=l><li><u>$2</u></ul>", key, PRICE, css="ul.l > li", many=True)
    assert (result.status, result.reason) == ("unrecognised", "the key 'name' is missing")


@pytest.mark.parametrize(
    ("html", "options", "status"),
    [
        ("<h1>Sign in</h1>", {}, "unrecognised"),
        ("<ul id=hits></ul>", {"holder": Rule(css="#hits")}, "empty"),
        ("<ul id=hits><p>a<p>b<p>c</ul>", {"holder": Rule(css="#hits")}, "unrecognised"),
        ("<p>Nothing  FOUND.", {"wrapper": {"no_results": ("nothing found",)}}, "empty"),
    ],
)
def test_no_records_is_empty_only_on_the_right_page(html, options, status):
    assert run(html, NAME, **LIST, **options).status == status


def test_a_constant_does_not_make_a_page_recognised():
    assert run("<p>Error", NAME, P(name="site", steps=(Step(do="constant", text="x"),))).status == "unrecognised"


def test_further_buckets_are_there_by_name():
    wrapper = Wrapper(buckets=(P(name="item", children=(NAME,), **LIST), P(name="tag", css="i", many=True)))
    assert extract(wrapper, Page("<li><b>A</b><i>new</i>"))["tag"] == [{"tag": "new"}]


def test_a_followed_page_gives_one_record():
    assert extract_followed(P(name="link", follow=(NAME,)), Page("<b>A</b>")).records == [{"name": "A"}]


def test_a_traced_value_knows_its_node_also_in_a_run():
    page = Page("<dt>a<dd><b>1</b><dt>b<dd><b>2</b>")
    wrapper = Wrapper(buckets=(P(name="item", css="dt", many=True, run=SiblingRangeRule(), children=(NAME,)),))
    records = trace(wrapper, page).records
    assert [record["name"].node for record in records] == page.document.select("b")
    assert [node.tag for node in records[1].nodes] == ["dt", "dd"]


def test_a_slow_pattern_names_the_page_and_property(monkeypatch):
    monkeypatch.setattr("studio.values.patterns.PATTERN_SECONDS", 0.05)
    with pytest.raises(WrapperError, match=f"{URL}, property 'value'.*took over"):
        value(f"<p>{'a' * 80}!", css="p", steps=(Step(do="cut", pattern="(a|aa)+$"),))
