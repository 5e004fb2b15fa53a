"""Cards whose classes say nothing, so that only their values and their kind of record name the columns."""

import pytest

import studio
from studio.learn import ValueLocation
from studio.learn.naming.columns import name_for

VALUES = {
    "job": ["Senior Data Engineer", "Warehouse Operative", "Head of Marketing", "Junior Accountant", "Care Assistant"],
    "firm": ["Northwind", "Acme Logistics", "Blue Harbor", "Finch & Daughters", "Careline"],
    "town": ["Filey", "Remote", "London, UK", "Berlin", "New York, NY"],
    "person": ["Ann Lee", "Tom Roe", "Ngozi Marsh", "Sam Okafor", "Joy Patel"],
    "news": ["New harbour dues agreed", "Ferry times change", "Why the stalls move", "Bin rounds cut", "Library opens"],
    "age": ["3d ago", "2h ago", "Posted 1 week ago", "30+ days ago", "Just posted"],
    "n": [1, 2, 3, 4, 5],
}
TITLE = "<h3><a href=/{n}>{news}</a></h3>"
CARDS = {
    "<h3><a href=/{n}>{job}</a></h3><p>{firm}</p><div>{town}</div><i>{age}</i><b>${n}0k - ${n}5k</b>": {
        "company": "Acme Logistics",
        "location": "Remote",
        "date": "2h ago",
        "salary": "$20k - $25k",
    },
    TITLE + "<p>{person}</p><div>Sat, Mar {n}</div><i>{n} min read</i>": {
        "author": "Tom Roe",
        "date": "Sat, Mar 2",
        "reading time": "2 min read",
    },
    TITLE + "<i>Save ${n}.00</i><b>${n}9.00</b><p>+${n}.50 shipping</p>": {
        "discount": "Save $2.00",
        "price": "$29.00",
        "shipping": "+$2.50 shipping",
    },
    TITLE + "<p><b>4.{n}</b><i>({n}23)</i></p>": {"rating": "4.2", "reviews": "223"},
    "<img width=24 src=/face/{n}.jpg>" + TITLE + "<p><img src=/photo/{n}.jpg></p>": {"image": "/photo/2.jpg"},
}


@pytest.mark.parametrize(("card", "wanted"), CARDS.items())
def test_columns_are_named_by_what_they_are(card, wanted):
    rows = (dict(zip(VALUES, row, strict=True)) for row in zip(*VALUES.values(), strict=True))
    page = studio.Page("".join(f"<article>{card.format(**row)}</article>" for row in rows))
    record = studio.discover([page])[0].extract(page, raw=True).records[1]
    assert {name: record.get(name) for name in wanted} == wanted


def test_an_id_that_all_pages_share_names_its_value():
    pages = [studio.Page(f"<h1>Book {n}</h1><p id=summary>A tale of {n} towns</p>") for n in range(3)]
    assert name_for(pages[0], [ValueLocation(page.document.select_one("p")) for page in pages]) == "summary"
