import copy

from studio.learn.selectors.shared_values import outward_routes
from studio.page import Page


def test_no_route_leads_from_a_copied_run_into_the_page():
    heading, record = Page("<h2>Tea</h2><p>Green</p>").document.select("h2, p")
    assert list(outward_routes(record, heading, False))
    assert list(outward_routes(copy.copy(record), heading, False)) == []
