import pytest

import studio

NAMES = ["Harbour dues", "Road survey", "Bridge audit", "School meals", "Park rules", "Flood plan", "Bus fares"]
ROWS = [
    {"document": name, "published": f"{at + 1} March 202{at % 3}", "office": ["Works", "Finance", "Health"][at % 3]}
    for at, name in enumerate(NAMES)
]
HEADINGS = ["Document", "Published", "Office"]


def table(headings, rows):
    head = "".join(f"<th>{heading}" for heading in headings)
    body = "".join("<tr><td><a href=/d>{document}</a><td>{published}<td>{office}".format(**row) for row in rows)
    return f"<table>{head and f'<thead><tr>{head}</thead>'}<tbody>{body}</table>"


def page_of(first, second, rows=ROWS):
    return studio.Page(f"<h1>Papers</h1><h2>2024</h2>{table(first, rows[:4])}<h2>2023</h2>{table(second, rows[4:])}")


@pytest.mark.parametrize("second", [["Document", "Date published", "Office"], ["2023", "Published", "Office"], []])
def test_a_table_goes_on_under_other_headings_or_none(second):
    page = page_of(HEADINGS, second)
    assert studio.learn([(page, ROWS[:2])]).extract(page).records == ROWS


def test_a_click_reads_on_under_a_reworded_heading_and_keeps_gaps():
    rows = [*ROWS[:5], ROWS[5] | {"published": ""}, ROWS[6]]
    page = page_of(HEADINGS, ["Document", "Date published", "Office"], rows)
    wrapper = studio.click(page, "td + td", "published", studio.click(page, "td a", "document"))
    days = [record["published"] for record in wrapper.extract(page).records]
    assert days[4:] == ["2021-03-05", None, "2020-03-07"]


def test_a_table_without_headings_gives_no_value_of_another_kind():
    swapped = [row | {"published": row["office"], "office": row["published"]} for row in ROWS[4:]]
    page = page_of(HEADINGS, [], [*ROWS[:4], *swapped])
    records = studio.learn([(page, ROWS[:2])]).extract(page).records
    assert [record["published"] for record in records if record["published"]] == [row["published"] for row in ROWS[:4]]


def test_another_column_in_the_same_place_is_not_read():
    page = page_of([*HEADINGS, "Note"], ["Document", "Withdrawn", "Office", "Note"])
    records = studio.learn([(page, ROWS[:2])]).extract(page).records
    assert [record["published"] for record in records] == [*(row["published"] for row in ROWS[:4]), None, None, None]
