"""Redesigns of lists that keep neither markup nor values, repaired with only what a wrapper file holds."""

import json

import pytest

from studio.errors import StudioError
from studio.extract import extract
from studio.page import Page
from studio.repair import Change, repair
from tests.repair.list_pairs import DOCUMENTS, GOODS, PAIRS, TWO_DATES, WITHOUT_DATE, drawn, learnt


def rows_of(wrapper, page):
    return extract(wrapper, page, raw=True).records


@pytest.mark.parametrize("kind", PAIRS)
def test_the_new_rules_give_the_rows_of_a_further_page(kind):
    old, new = PAIRS[kind]
    proposal = repair(learnt(old), drawn(new, 24)[0])
    page, rows = drawn(new, 25, 13)
    assert rows_of(proposal.wrapper, page) == rows


def test_a_date_that_is_gone_takes_no_other_column():
    page, rows = drawn(WITHOUT_DATE, 24)
    assert rows_of(repair(learnt(DOCUMENTS), page).wrapper, page) == [row | {"date": None} for row in rows]


@pytest.mark.parametrize("design", [DOCUMENTS, *(new for _, new in PAIRS.values())], ids=["documents", *PAIRS])
def test_a_working_wrapper_is_left_alone_on_a_short_last_page(design):
    wrapper = learnt(design)
    assert not repair(wrapper, drawn(design, 25, 3)[0]).changed


def test_a_working_wrapper_keeps_its_list_beside_a_longer_one_like_it():
    page, _ = drawn(GOODS, 25, 2)
    others = "".join(f"<div><h3>{row['title']}</h3><b>{row['price']}</b></div>" for row in drawn(GOODS, 14, 20)[1])
    assert not repair(learnt(GOODS), Page(f"{page.content}<section>{others}</section>")).changed


def test_a_close_rival_is_offered_and_can_be_chosen_after_storage():
    page, rows = drawn(TWO_DATES, 24)
    proposal = repair(learnt(DOCUMENTS), page)
    [date] = [change for change in proposal.changes if change.trail[-1] == "date"]
    assert date.confidence < 0.9
    assert date.options[0].values[0] == rows[0]["date"]
    assert Change.from_json(date.to_json()).options[0].prop.css == date.options[0].prop.css
    chosen = proposal.choose("date", 1)
    assert rows_of(chosen.wrapper, page) == rows
    assert chosen.records[0]["date"] != proposal.records[0]["date"]
    assert not repair(chosen.wrapper, page).changed
    for name, number in (("date", 0), ("date", 9), ("colour", 1)):
        with pytest.raises(StudioError, match=name):
            proposal.choose(name, number)


def test_a_list_that_moved_into_embedded_data_is_found_there():
    _, rows = drawn(DOCUMENTS, 24)
    data = json.dumps({"props": {"items": [{"name": r["title"], "url": r["link"], "day": r["date"]} for r in rows]}})
    page = Page(f'<div id="app"></div><script id="__NEXT_DATA__" type="application/json">{data}</script>')
    assert rows_of(repair(learnt(DOCUMENTS), page).wrapper, page) == rows


def test_a_column_that_moved_into_embedded_data_is_found_there():
    shown, rows = drawn(WITHOUT_DATE, 24)
    items = [{"name": row["title"], "issued": f"2024-05-{10 + at}"} for at, row in enumerate(rows)]
    page = Page(f'{shown.content}<script id="state" type="application/json">{json.dumps({"items": items})}</script>')
    repaired = repair(learnt(DOCUMENTS), page).wrapper
    assert [row["date"] for row in rows_of(repaired, page)] == [item["issued"] for item in items]
    assert not repair(repaired, page).changed
