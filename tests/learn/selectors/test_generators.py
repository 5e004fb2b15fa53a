"""Every generated selector leads to its element, and its cost is the weighted sum of its named features."""

import re
from pathlib import Path

import pytest

import studio.cutting
from studio.learn.selectors.anchors import anchored_selectors, direct_selectors
from studio.learn.selectors.labels import label_selectors
from studio.learn.selectors.paths import steps_to
from studio.learn.selectors.risk import feature, risk
from studio.learn.selectors.weights import SELECTOR, SHARES
from studio.page import Page, css_finder, xpath_finder
from tests.learn.generated_lists import generated_list

AWKWARD = r"""<div id=1st class="a:b 2x"><p title='"it&apos;s"'><b>Size:</b><i>3</i><i>3</i></p>
<input name="q[0]" data-testid='a"\b'><ul><li><li><li>z</ul></div>"""


def selectors_with_elements(page):
    for element in page.document.select("body *"):
        steps = steps_to(element, page.document)
        generated = direct_selectors(steps), anchored_selectors(steps, False), label_selectors(steps, page.document, "")
        yield from ((selector, element) for selectors in generated for selector in selectors)


@pytest.fixture(params=range(7))
def page(request):
    return generated_list(request.param).page if request.param else Page(AWKWARD)


def test_both_spellings_of_a_selector_match_its_element(page):
    for selector, element in selectors_with_elements(page):
        assert element in xpath_finder(selector.xpath).every(page.document), selector.xpath
        assert not selector.css or element in css_finder(selector.css).every(page.document), selector.css


def test_a_cost_is_the_weighted_sum_of_the_features(page):
    for selector, _ in selectors_with_elements(page):
        counts = selector.risk.counts()
        assert selector.cost == pytest.approx(sum(SELECTOR[name] * count for name, count in counts.items()))


def test_features_add_up_and_count_by_their_share():
    total = risk(step=2, position=0) + feature("step") + feature("plain_class").share("in_cell")
    assert total.counts() == {"step": 3, "plain_class": SHARES["in_cell"]}


def test_every_weight_is_that_of_a_feature():
    rooms = Path(studio.cutting.__file__).parents[1]
    files = [file for room in ("learn", "cutting") for file in (rooms / room).rglob("*.py") if file.stem != "weights"]
    named = {name for file in files for name in re.findall(r'\b(\w+)[="]', file.read_text())}
    assert {*SELECTOR, *SHARES} - named == set()
