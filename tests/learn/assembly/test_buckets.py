"""A whole bucket from known nodes."""

import pytest

from studio.extract import extract
from studio.learn.assembly.buckets import bucket_for
from studio.learn.locations import LocatedRecord, ValueLocation
from studio.model import Wrapper
from studio.page import Page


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
