"""A rule for one button or link."""

from studio.extract import finder
from studio.learn.ranking.elements import rule_for
from studio.page import Page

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
