"""A value outside its record goes to the records that share it."""

import copy

import pytest

from studio.learn.selectors.shared_values import outside_selectors
from studio.page import Page
from tests.learn.cases import case, check, rows

CASES = [
    case(
        "table bodies as groups",
        "<table><tbody><tr><th colspan=2>Fruit<tr><td>Fig<td>3<tr><td>Plum<td>2<tbody><tr><th colspan=2>Nuts<tr><td>Pecan<td>9</table>",
        rows("kind name cost", ("Fruit", "Fig", "3"), ("Fruit", "Plum", "2"), ("Nuts", "Pecan", "9")),
    ),
    case(
        "the shared value is named last",
        "<div class=day><div class=date>1 May</div><div class=game>Rovers</div><div class=game>City</div></div><div class=day><div class=date>2 May</div><div class=game>Town</div></div>",
        rows("team day", ("Rovers", "1 May"), ("City", "1 May"), ("Town", "2 May")),
    ),
    case(
        "a shared value below",
        "<ul><li><b>Cap</b><i>5</i><li><b>Hat</b><i>6</i></ul><p class=currency>EUR</p>",
        rows("name price unit", ("Cap", "5", "EUR"), ("Hat", "6", "EUR")),
    ),
    case(
        "a group of one is the example",
        "<h2>Juice</h2><ul><li>Pear</ul><h2>Tea</h2><ul><li>Green<li>Black</ul>",
        rows("group name", ("Juice", "Pear"), ("Tea", "Green"), ("Tea", "Black")),
    ),
]


@pytest.mark.parametrize("given", CASES)
def test_gives_the_records(given):
    check(given)


def test_no_selector_leads_from_a_copied_run_into_the_page():
    heading, record = Page("<h2>Tea</h2><p>Green</p>").document.select("h2, p")
    assert list(outside_selectors(record, heading, False))
    assert list(outside_selectors(copy.copy(record), heading, False)) == []
