"""A list comes whole and alone, whichever records are the examples, and by every way in."""

import pytest

import studio
from tests.learn.cases import case, check, column
from tests.segment.whole_lists import TITLES, UNDISCOVERED, WHOLE_LISTS, records_in


def values(wrapper, page, name):
    return [record[name] for record in wrapper.extract(page, raw=True).records]


@pytest.mark.parametrize("examples", [(0, 1), (10, 3)], ids=["first two", "far apart"])
@pytest.mark.parametrize("layout", WHOLE_LISTS)
def test_two_examples_give_every_record(layout, examples):
    page, records = studio.Page(WHOLE_LISTS[layout]), records_in(layout)
    wrapper = studio.learn([(page, [records[at] for at in examples])], many=True)
    assert wrapper.extract(page, raw=True).records == records


@pytest.mark.parametrize("layout", WHOLE_LISTS)
def test_one_click_gives_every_record(layout):
    page = studio.Page(WHOLE_LISTS[layout])
    wrapper = studio.click(page, f'a[href="{records_in(layout)[6]["link"]}"]', "title")
    assert values(wrapper, page, "title") == list(TITLES)


@pytest.mark.parametrize("layout", [layout for layout in WHOLE_LISTS if layout not in UNDISCOVERED])
def test_the_first_proposal_has_every_record(layout):
    page = studio.Page(WHOLE_LISTS[layout])
    [wrapper] = studio.discover([page], limit=1)
    assert list(TITLES) in [values(wrapper, page, child.name) for child in wrapper.buckets[0].children]


def letters(*groups):
    lists = ("".join(f"<li><a href=/{name}>{name}</a>" for name in group.split()) for group in groups)
    return "".join(
        f"<div class=group><h3>{group[0]}</h3><ul>{items}</ul></div>"
        for group, items in zip(groups, lists, strict=True)
    )


def test_a_letter_with_one_item_is_still_a_group():
    towns = column("town", "Ash", "Aston", "Bury")
    sample, page = letters("Alton", "Brent", "Cove", "Deal"), letters("Ash Aston", "Bury")
    check(case("", sample, towns, column("town", "Alton"), page).values[0])
