"""Records that lie across lists."""

import pytest

import studio
from studio.exchange.export import exported_files
from studio.model import Parallel, Property, Wrapper
from tests.learn.cases import check, rows
from tests.segment.transposed_layouts import CASES


@pytest.mark.parametrize("given", CASES)
def test_gives_the_records(given):
    check(given)


def lists(names, costs):
    items = ("".join(f"<p>{text}</p>" for text in side) for side in (names, costs))
    return studio.Page("<div class=names>{}</div><div class=costs>{}</div>".format(*items))


@pytest.fixture
def wrapper():
    return studio.learn([(lists(["Tea", "Jam"], ["$1", "$2"]), [{"name": "Tea", "cost": "$1"}])], many=True)


def test_a_longer_page_pairs_every_item(wrapper):
    names, costs = [f"Tea {at}" for at in range(500)], [f"${at}" for at in range(500)]
    assert wrapper.extract(lists(names, costs)).records == rows("name cost", *zip(names, costs, strict=True))


def test_lists_of_unequal_length_lend_no_value(wrapper):
    records = wrapper.extract(lists(["Rum", "Gin", "Ale"], ["$7", "$9"])).records
    assert records == [{"name": name, "cost": None} for name in ("Rum", "Gin", "Ale")]


def test_rule_files_name_what_they_leave_out(wrapper):
    assert any("cost" in one.name and "parallel" in one.cause for one in exported_files(wrapper, "rules").omitted)


@pytest.mark.parametrize("kind", ["script", "scrapy"])
def test_exported_code_leaves_nothing_out(wrapper, kind):
    assert not exported_files(wrapper, kind).omitted


def test_an_invalid_rule_is_named():
    cost = Property(name="cost", column=Parallel(parallel="../["))
    with pytest.raises(studio.StudioError, match="cost"):
        exported_files(Wrapper(buckets=(Property(name="item", css="p", many=True, children=(cost,)),)))
