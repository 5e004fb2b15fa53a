"""The table of weights, and no condition in the code, decides between candidates."""

import pytest

import studio
from studio.segment.weights import SEGMENTATION
from tests.discover.pages import CARD, each, framed
from tests.segment.page_layouts import NO_LISTS


def test_a_weight_decides_whether_rows_are_split_into_cells(monkeypatch):
    def cities():
        page = studio.Page("<table><tr><td>Ann<td>Oslo<tr><td>Bo<td>Rome<tr><td>Cy<td>Bern</table>")
        wrapper = studio.learn([(page, [{"city": "Oslo"}])], many=True)
        return [record["city"] for record in wrapper.extract(page).records]

    assert cities() == ["Oslo", "Rome", "Bern"]
    monkeypatch.setitem(SEGMENTATION, "splits_into_bare_values", 0)
    assert cities() == ["Ann", "Oslo", "Bo", "Rome", "Cy", "Bern"]


@pytest.mark.parametrize(("layout", "feature"), [("fact sheet", "is_fact_sheet"), ("article in sections", "is_prose")])
def test_a_weight_decides_whether_repeats_are_a_list(monkeypatch, layout, feature):
    assert not studio.discover([framed(NO_LISTS[layout])])
    monkeypatch.setitem(SEGMENTATION, feature, -1)
    assert studio.discover([framed(NO_LISTS[layout])])


def test_a_weight_decides_which_list_is_the_main_one(monkeypatch):
    page = framed(f"<ul>{each(CARD, 8)}</ul><ol>{each(CARD, 3, 8)}</ol>")
    assert len(studio.discover([page])[0].extract(page).records) == 8
    monkeypatch.setitem(SEGMENTATION, "fan_out", -5)
    assert len(studio.discover([page])[0].extract(page).records) == 3
