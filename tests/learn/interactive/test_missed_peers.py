import pytest

from studio.extract import extract
from studio.learn import Click
from studio.model import Property, Wrapper
from studio.page import Page

TOWNS = {"A": ["Abbey", "Apple", "Ash"], "C": ["Castle", "Cold"], "F": ["Fox"]}
LETTERS = Page(
    "".join(
        f"<div class=group><h3>{letter}</h3><ul>{''.join(f'<li><a>{town}</a>' for town in towns)}</ul></div>"
        for letter, towns in TOWNS.items()
    )
)


def after_missed(trail, *columns):
    bucket = Property(name="group", css=".group", many=True, children=(Property(name="town", css="a"), *columns))
    missed = Click(LETTERS, LETTERS.document.select("a")[1])
    return extract(missed.include(trail, Wrapper(buckets=(bucket,))).wrapper, LETTERS).records


@pytest.mark.parametrize("trail", [("group",), ("group", "town")])
def test_a_second_value_in_a_record_splits_it(trail):
    assert [record["town"] for record in after_missed(trail)] == [town for towns in TOWNS.values() for town in towns]


def test_beside_other_columns_it_makes_a_list():
    records = after_missed(("group", "town"), Property(name="letter", css="h3"))
    assert {record["letter"]: record["town"] for record in records} == TOWNS
