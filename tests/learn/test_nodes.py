"""Nodes in, rules out; and names, types and marks."""

import pytest

from studio.extract import extract, finder
from studio.features import is_generated
from studio.learn.assembly.buckets import bucket_for
from studio.learn.locations import LocatedRecord, ValueLocation
from studio.learn.naming.columns import name_for
from studio.learn.ranking.elements import rule_for
from studio.model import Wrapper
from studio.page import Page
from studio.values import infer_type

AWKWARD = r"""<div id=1st class="a:b 2x"><p title='"it&apos;s"'><o:p>x</o:p><b>Size:</b><i>3</i><i>3</i></p>
<svg><foreignObject><a href=#>y</a></foreignObject></svg><input name="q[0]" placeholder="a\b"><ul><li><li><li>z</ul></div>"""


def test_every_element_gets_rules_that_find_it():
    document = Page(AWKWARD).document
    for element in document.select("*"):
        assert finder(rule_for(element)).first(document) == element


def test_an_element_is_found_by_its_meaning():
    page = Page(
        "<a class='btn css-1x2y3z' href=/1>Back</a><a class='btn next' href=/3>Next</a><button>Save</button><button>Send</button>"
    )
    assert rule_for(page.document.select("a")[1]).css == ".next"
    assert rule_for(page.document.select("button")[1]).xpath == ".//button[normalize-space()='Send']"


@pytest.mark.parametrize("quick", [False, True])
def test_a_bucket_from_known_runs_texts_and_nested_records(quick):
    page = Page(
        "<div><h2>Tea</h2>hot<ul><li>Green<li>Black</ul><h2>Juice</h2><ul><li>Pear</ul><footer>End</footer></div>"
    )
    nodes = list(page.document.select_one("div"))

    def example(run, note):
        drinks = [LocatedRecord(page, (item,), {"drink": ValueLocation(item)}) for item in run[-1]]
        return LocatedRecord(page, tuple(run), {"group": ValueLocation(run[0]), "note": note, "drinks": drinks})

    bucket = bucket_for([example(nodes[:3], ValueLocation(nodes[1])), example(nodes[3:5], None)], quick=quick)
    assert extract(Wrapper(buckets=(bucket,)), page).records == [
        {"group": "Tea", "note": "hot", "drinks": [{"drink": "Green"}, {"drink": "Black"}]},
        {"group": "Juice", "note": None, "drinks": [{"drink": "Pear"}]},
    ]


@pytest.mark.parametrize(
    "name", ["css-1x7fq3z", "sc-bdVaJa", "kHjdWe", "_1a2b3c", "x1lliihq", "jsx-2841", "post-4711", ":r1:"]
)
def test_generated_names(name):
    assert is_generated(name)


@pytest.mark.parametrize(
    "name", ["price", "productTitle", "card__title", "h2-title", "lblPrice", "col-md-6", "J_ItemList", "ctl00_Main"]
)
def test_written_names(name):
    assert not is_generated(name)


@pytest.mark.parametrize(
    ("texts", "kind"),
    [
        (["1", "1,200"], "integer"),
        (["1.5", "-2"], "number"),
        (["$4", "1.299,00 €"], "money"),
        (["Mon, 3 May 2021", "Tue, 4 May 2021 10:30"], "date"),
        (["by Ann 1 May 2024", "by Bo 2 May 2024"], "text"),
        (["00420", "10115"], "text"),
        (["$4", "Sold out"], "text"),
        (["1.2.3"], "text"),
    ],
)
def test_a_type_loses_nothing(texts, kind):
    assert infer_type(texts) == kind


@pytest.mark.parametrize(
    ("html", "name"),
    [
        ("<table><tr><th>Code<th>Unit price ($)<tr><td>A<td id=it>4</table>", "unit price"),
        ("<p><b>Net weight:</b> <i id=it>4</i>", "net weight"),
        ("<p id=it itemprop=datePublished>x", "date"),
        ("<p id=it class='mt-2 product-card__rating'>x", "rating"),
        ("<h3><a id=it>x</a></h3>", "title"),
    ],
)
def test_names(html, name):
    page = Page(html)
    assert name_for(page, [ValueLocation(page.document.select_one("#it"))]) == name
