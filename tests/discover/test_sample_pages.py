import pytest

import studio
from tests.discover.pages import CARD, PLACES, PLANTS, column, each, framed


def detail(n, facts=("Height", "Sown")):
    values = {"Height": f"{n + 2}0", "Sown": f"2024-03-1{n}", "Grower": PLACES[n]}
    rows = "".join(f"<tr><th>{name}</th><td>{values[name]}</td></tr>" for name in facts)
    return framed(
        f'<h1>{PLANTS[n]}</h1><p class="price">${n + 3}.50</p><table>{rows}</table><p>Free delivery</p>',
        f"https://shop.example/p/{n}",
    )


def test_detail_pages_give_the_values_that_vary():
    facts = ("Height", "Sown", "Grower")
    wrapper = studio.discover([detail(0, facts), detail(1, facts), detail(2, facts[1:])])[0]
    assert wrapper.extract(detail(5, facts)).records == [
        {"title": "Meadow rue", "price": 8.5, "height": 70, "sown": "2024-03-15", "grower": "Ely"}
    ]


def test_detail_pages_come_before_their_reviews_and_list_pages_stay_lists():
    def reviewed(n):
        reviews = each(f'<li><b>{{place}}</b><p class="review">Number {n}{{n}} grew well.</p></li>', n + 1)
        return framed(
            f"<h1>{PLANTS[n]}</h1><p>From {PLACES[n]}, in pots of {n} litres</p><ul class=reviews>{reviews}</ul>"
        )

    assert [one.buckets[0].many for one in studio.discover([reviewed(2), reviewed(3)])] == [False, True]
    shelves = [framed(f"<h1>{name}</h1><ul>{each(CARD, 6, start)}</ul>") for name, start in (("Shade", 0), ("Sun", 6))]
    assert studio.discover(shelves)[0].buckets[0].many


def test_a_second_sample_adds_its_columns():
    plain, fuller = (
        framed(f"<ul>{each(CARD)}</ul>"),
        framed(f"<ul>{each(CARD.replace('</li>', '<i class=pot>{n} litre</i></li>'), 4, 6)}</ul>"),
    )
    wrapper = studio.discover([plain, fuller])[0]
    assert column(wrapper.extract(plain).records, "pot") == [None] * 6
    assert wrapper.extract(fuller).records[0]["pot"] == "7 litre"


@pytest.mark.parametrize("order", [1, -1])
def test_a_single_hit_is_read_by_a_second_layout(order):
    facts = ("Height", "Grower")
    hits = framed(f"<ul>{each(CARD)}</ul>")
    wrapper = studio.discover([hits, detail(8, facts)][::order])[0]
    assert len(wrapper.extract(hits).records) == 6
    assert wrapper.extract(detail(9, facts)).records == [
        {"title": "Marsh marigold", "grower": "Hull", "price": 12.5, "link": None}
    ]
    assert wrapper.extract(framed("<h1>Nothing found</h1>")).records == []
