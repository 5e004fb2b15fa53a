import copy

from studio.learn.selectors.shared_values import outside_selectors
from studio.page import Page


def test_no_route_leads_from_a_copied_run_into_the_page():
    heading, record = Page("<h2>Tea</h2><p>Green</p>").document.select("h2, p")
    assert list(outside_selectors(record, heading, False))
    assert list(outside_selectors(copy.copy(record), heading, False)) == []
