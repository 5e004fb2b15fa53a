import pytest

from studio.errors import StudioError
from studio.extract import extract
from studio.learn.manual.freeformat import MIRRORED, recognize
from studio.model import Wrapper, walk
from studio.model.edits import mark_type
from studio.page import Page


def recognised(html, css):
    page = Page(html)
    bucket = recognize(page.document.select_one(css))
    return {prop.name: mark_type(prop.mark) for _, prop in walk([bucket])}, extract(
        Wrapper(buckets=(bucket,)), page
    ).records


def test_it_mirrors_marked_nodes_and_passes_through_others():
    html = "<div id=main><div><h1 id=t class=big>A <b>b</b></h1></div><p class=by><span><i class=who>Ann</i></span></p></div>"
    types, records = recognised(html, "#main")
    assert types == {"main": "+id", "t": "+id-class", "by": "+class", "who": "+class"}
    assert records == [{"t": "A b", "by": {"who": "Ann"}}]


def test_a_node_that_repeats_is_found_by_its_class_even_with_further_classes():
    rows = (
        f'<li id=r{n} class="row {kind}"><b id=n{n} class="cell name {kind}">{n}</b></li>'
        for n, kind in enumerate(["", "sale", "new"])
    )
    types, records = recognised(f"<ul>{''.join(rows)}</ul>", "#r1")
    assert types.pop("row") == "-id+class"
    assert list(types.values()) == ["-id+class"]
    assert [list(record.values()) for record in records] == [["0"], ["1"], ["2"]]


def test_duplicates_get_unique_names_and_each_its_own_node():
    types, records = recognised(
        "<div id=a><p><b class=x>1</b></p><p><b class=x>2</b></p><b class='f y'>3</b><b class='f z'>4</b>", "#a"
    )
    assert records == [{"x": "1", "x_2": "2", "y": "3", "z": "4"}]
    assert types["x_2"] == "+class"


def test_lists_inside_become_repeating_properties():
    tags = "".join(f"<a class=tag>{tag}</a>" for tag in "xyz")
    _, records = recognised(f"<ul id=all><li class=row><b class=n>1</b>{tags}<li class=row><b class=n>2</b></ul>", "ul")
    assert records == [{"row": [{"n": "1", "tag": ["x", "y", "z"]}, {"n": "2", "tag": []}]}]


def test_marks_that_are_no_css_or_xml_names():
    _, records = recognised("""<div><b id="1 a">x</b><b class="md:w-1/2">y</b><b class="名前">z</b></div>""", "div")
    assert records == [{"_1 a": "x", "md w-1 2": "y", "名前": "z"}]


@pytest.mark.parametrize(
    ("inside", "cause"),
    [("<b>x</b>", "no node below"), ("".join(f"<b id=i{n}></b>" for n in range(MIRRORED + 1)), "smaller part")],
    ids=["none", "too many"],
)
def test_a_node_with_no_marks_below_or_too_many_is_refused(inside, cause):
    with pytest.raises(StudioError, match=cause):
        recognised(f"<div>{inside}</div>", "div")
