import json
from contextlib import suppress
from dataclasses import replace

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import studio
from studio.cli.entry import studio as cli
from studio.extract import trace, unsourced


def rows(source, page=None, **options):
    result = studio.markup(source, **options).extract(studio.Page(page or source, url="https://shop.example/"))
    return [tuple(record.values()) for record in result.records]


BOOKS = """<ul class=menu><li><a href=/>Home</a></li></ul><h1>Books</h1><ul>
(((BEGIN)))<li class=book>(((url)))<a href="/1">(((title)))Moss</a> <span class=by>(((press)))Heron</span>
<span class=cost>(((price)))$4</span></li>(((END)))
<li class=book><a href="/2">Red <b>big</b> ferns &amp; ivy</a> <span class=cost>$9</span></li>
<li class=book><a href="/3">Oak</a></li>
<li class=book><a href="/4">Elm</a> <span class=by><i>Blue</i> Door</span><span class=cost>$2</span></li></ul>"""


def test_html_records_with_gaps_and_extra_tags_leave_out_the_menu():
    assert rows(BOOKS) == [
        ("https://shop.example/1", "Moss", "Heron", "$4"),
        ("https://shop.example/2", "Red big ferns & ivy", None, "$9"),
        ("https://shop.example/3", "Oak", None, None),
        ("https://shop.example/4", "Elm", "Blue Door", "$2"),
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_plain_text_with_labels_a_wrapped_line_and_a_missing_one(newline):
    source = (
        "CATALOGUE\n\n(((BEGIN)))Title: (((title)))Moss\nNote: (((note)))a <b@c.example> & co\nPrice: (((price)))4\n\n(((END)))"
        "Title: Oak\nPrice: 9\n\nTitle: Elm\nNote: runs over\n  two lines\nPrice: 2"
    )
    wanted = [("Moss", "a <b@c.example> & co", "4"), ("Oak", None, "9"), ("Elm", "runs over two lines", "2")]
    assert rows(("\ufeff" + source.replace("\n", newline)).encode()) == wanted


def test_columns_in_pre_without_their_headings():
    source = """<h1>Stock</h1><pre>PART       COUNT   BIN
(((BEGIN)))(((part)))Hex bolt   (((count)))120     (((bin)))A4(((END)))
Nut        7       B1
Wing nut   33      C2</pre><p>Updated daily</p>"""
    assert rows(source) == [("Hex bolt", "120", "A4"), ("Nut", "7", "B1"), ("Wing nut", "33", "C2")]


def test_punctuation_between_fields_separates_them_even_if_a_value_holds_it():
    source = "(((BEGIN)))(((town)))Leeds, (((people)))500(((END)))\nBath, Somerset, 90\nYork, 200\n"
    assert rows(source) == [("Leeds", "500"), ("Bath, Somerset", "90"), ("York", "200")]


def test_records_on_one_line():
    assert rows("(((BEGIN)))(((key)))a=(((value)))1(((END))); b=2; c=3") == [("a", "1"), ("b", "2"), ("c", "3")]


def test_the_rest_of_the_line_after_the_end_is_dropped():
    assert rows("(((BEGIN)))(((name)))Moss: (((pages)))12(((END))) pages\nOak: 30 pages\n") == [
        ("Moss", "12"),
        ("Oak", "30"),
    ]


def test_unclosed_items():
    source = "<ul>(((BEGIN)))<li>(((name)))Cap(((END)))<li>Red <b>big</b> hat<li>Coat</ul>"
    assert rows(source) == [("Cap",), ("Red big hat",), ("Coat",)]


def test_literals_must_match_and_are_kept_or_dropped():
    source = """(((BEGIN)))<p><b>(((name)))Moss</b> {{{costs}}} (((price)))4 [[[EUR]]]</p>(((END)))
    <p><b>Sale</b> ends on Friday</p><p><b>Oak</b> costs 9 EUR</p><p><b>Elm</b> costs 2 USD</p>"""
    assert rows(source) == [("Moss", "4 EUR"), ("Oak", "9 EUR")]


def test_a_record_that_lacks_a_whole_part_lacks_only_that_field():
    record = "<tr><td>{}</td><td>{}</td><td>{}</td></tr>"
    source = "(((BEGIN)))" + record.format("(((a)))x", "(((b)))y", "(((c)))<b>{{{Note}}}</b> z") + "(((END)))"
    assert rows(source + record.format("p", "q", "")) == [("x", "y", "z"), ("p", "q", None)]


def test_nodump_drops_text_that_varies():
    source = "(((BEGIN)))<p>(((name)))Moss (((nodump)))<i>ref 1</i>(((/nodump))) green</p>(((END)))<p>Oak <i>no. 22</i> tall</p>"
    assert rows(source) == [("Moss green",), ("Oak tall",)]


def test_expand_hrefs_brings_addresses_into_the_text():
    source = "(((BEGIN)))<p>(((all)))<a href=/1>Moss</a></p>(((END)))<p><a href=/2>Oak</a><img src=o.png></p>"
    assert rows(source) == [("Moss",), ("Oak",)]
    assert rows(source, expand_hrefs=True) == [("/1 Moss",), ("/2 Oak o.png",)]


def test_start_and_end_tags_decide_what_may_be_a_record():
    source = "(((BEGIN)))<p><b>(((name)))Moss</b> (((kind)))green<br></p>(((END)))<p><i>Oak</i> tall<br></p><p><b>Elm</b> old</p>"
    assert [row[1] for row in rows(source)] == ["green", "old"]
    assert len(rows(source, start_tags=1)) == 3
    assert len(rows(source, end_tags=2)) == 1


def test_text_outside_the_records_goes_to_those_after_it():
    source = "<h2>Tea</h2>(((BEGIN)))<li>(((name)))Green</li>(((END)))<li>Black</li><h2>Juice</h2><li>Pear</li>"
    assert rows(source, outside="<h2>(?P<group>.*?)</h2>") == [("Green", "Tea"), ("Black", "Tea"), ("Pear", "Juice")]


def test_the_wrapper_saves_renames_traces_and_reads_one_at_a_time(tmp_path):
    studio.markup(BOOKS).save(tmp_path / "w.json")
    wrapper, page = studio.load(tmp_path / "w.json"), studio.Page(BOOKS)
    assert list(wrapper.records(page)) == wrapper.extract(page).records == unsourced(trace(wrapper, page).records)
    renamed = replace(wrapper.buckets[0], children=(replace(wrapper.buckets[0].children[1], name="book"),))
    assert next(replace(wrapper, buckets=(renamed,)).records(page)) == {"book": "Moss"}
    assert wrapper.extract(studio.Page("<h1>Sign in</h1>")).status == "unrecognised"


def test_many_records_come_out_once_and_in_order():
    source = "(((BEGIN)))<tr><td>(((a)))x</td></tr><tr><td><i>(((b)))y</i></td></tr>(((END)))"
    page = "".join(f"<tr><td>a{n}</td></tr><tr><td><i>b{n}</i></td></tr>" for n in range(700))
    assert rows(source, page) == [(f"a{n}", f"b{n}") for n in range(700)]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("<p>x</p>", "no record is marked"),
        ("\n(((BEGIN)))(((a)))x", r"line 2, column 1: \(\(\(BEGIN\)\)\) has no"),
        ("(((BEGIN)))(((a)))x(((END)))(((BEGIN)))", "column 29: .* stands twice"),
        ("(((BEGIN)))(((a)))[[[x(((END)))", r"column 19: \[\[\[ is not closed"),
        ("(((BEGIN)))(((a)))x}}}(((END)))", "closes nothing"),
        ("(((BEGIN)))(((a)))(((nodump)))x(((END)))", "is not closed"),
        ("(((BEGIN)))x(((END)))", "no field"),
        ("(((BEGIN)))(((1st)))x(((END)))", "cannot start with '1'"),
        ('\n\n(((BEGIN)))<a href="(((a)))x">y</a>(((END)))', "line 3, .* inside a tag"),
    ],
)
def test_faulty_markup_is_named_with_its_place(source, message):
    with pytest.raises(studio.StudioError, match=message):
        studio.markup(source)


PARTS = [
    "(((a)))",
    "(((b)))",
    "(((nodump)))",
    "(((/nodump)))",
    "[[[",
    "]]]",
    "{{{",
    "}}}",
    "<p>",
    "</p>",
    "<b>",
    "<!--",
    "<",
    "x",
    "1",
    ",",
    ":",
    ";",
    "(",
    "<script>",
]


@settings(max_examples=300)
@given(*[st.lists(st.sampled_from([*PARTS, " ", "\n"]), max_size=12).map("".join)] * 2, st.integers(0, 3))
def test_any_markup_gives_records_or_a_clear_error(record, rest, tags):
    with suppress(studio.StudioError):
        assert rows(f"(((BEGIN)))(((a))){record}(((END))){rest}", start_tags=tags, end_tags=tags)


@given(
    st.lists(st.tuples(st.sampled_from(["Oak", "Red hat"]), *[st.sampled_from([None, "a b", "12"])] * 2), min_size=1)
)
def test_generated_records_come_back(records):
    def row(name, note, size):
        return f"<div class=r><h3>{name}</h3>{f'<p class=n>{note}</p>' * bool(note)}{f'<p class=s>{size}</p>' * bool(size)}</div>"

    source = f"(((BEGIN))){row('(((name)))x', '(((note)))y', '(((size)))z')}(((END)))"
    assert rows(source, row("a", "b", "1") + "".join(row(*record) for record in records))[1:] == records


def test_the_command_prints_records_saves_the_wrapper_and_explains(tmp_path):
    (tmp_path / "marked.html").write_text(BOOKS)
    result = CliRunner().invoke(
        cli, ["markup", str(tmp_path / "marked.html"), "-o", str(tmp_path / "b.json"), "--debug"]
    )
    assert [json.loads(line)["title"] for line in result.stdout.splitlines()][2:] == ["Oak", "Elm"]
    assert "Record 4" in result.stderr and "\n- Heron" in result.stderr
    assert studio.load(tmp_path / "b.json").name == "b"
