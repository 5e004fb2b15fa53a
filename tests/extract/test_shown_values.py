"""A value is what a visitor reads on the page."""

from datetime import UTC, datetime

import pytest

from studio.extract import extract
from studio.model import Property, Step, Wrapper
from studio.page import Page

HIDDEN_TEXTS = {
    "Tea<span hidden>pot</span>": "Tea",
    'T<i style="DISPLAY: none">x</i>ea<div class=d-none>pot</div>s': "Teas",
    "<span class=sr-only>19</span><span aria-hidden=true>19</span> €": "19 €",
    "<span class=x7f>$19.50</span> <span aria-hidden=true>$19<sup>50</sup></span>": "$19.50",
    "<b aria-hidden=true>1</b><b aria-hidden=true>1</b>": "11",
    '<b class="md:hidden">Mon</b><b class="hidden md:inline">Monday</b>': "Monday",
    "<i class=icon></i><span class=visually-hidden>4 stars</span><b hidden>x</b>": "4 stars",
    "<b hidden>Sold out</b>": None,
}


def read(*cells, head="", fetched_at=None, css=".v", **fields):
    rows = "".join(f"<li><h3>Item</h3><div class=v>{cell}</div></li>" for cell in cells)
    children = (Property(name="title", css="h3"), Property(name="value", css=css, **fields))
    wrapper = Wrapper(buckets=(Property(name="item", css="li", many=True, children=children),))
    return extract(wrapper, Page(f"<html lang=en>{head}<ul>{rows}</ul>", fetched_at=fetched_at))


def values(*cells, **fields):
    return [record["value"] for record in read(*cells, **fields).records]


@pytest.mark.parametrize(("cell", "text"), HIDDEN_TEXTS.items())
def test_hidden_descendants_are_left_out(cell, text):
    assert values(cell) == values(cell, lines=True) == values(cell, join=True) == [text]


def test_hidden_text_is_read_where_it_is_named_or_asked_for():
    cell = "Short<span class=more hidden> and long</span><script>x</script>"
    assert values(cell, css=".more") == ["and long"]
    assert values(cell, hidden=True) == values(cell, hidden=True, join=True) == ["Short and long"]


@pytest.mark.parametrize("heading", ["Price", "Price (sort)"])
def test_a_heading_is_found_with_or_without_its_hidden_part(heading):
    page = Page("<table><tr><th>Name<th>Price<span class=sr-only> (sort)</span><tr class=r><td>Tea<td>3</table>")
    bucket = Property(name="row", css=".r", many=True, children=(Property(name="price", column=heading),))
    assert extract(Wrapper(buckets=(bucket,)), page).records == [{"price": "3"}]


@pytest.mark.parametrize(
    "cell",
    [
        "$12<sup>99</sup>",
        "$12.<sup>99</sup>",
        "<sup>$</sup>12<sup>99</sup> each",
        "12<sup>€99</sup>",
        "12<sup>99 €</sup>",
        "12 <sup>,99</sup> €",
        "<span>12</span><span>€</span><span>99</span>",
        "<span>$</span><span>12</span><span>99</span>",
        "<span>$12</span>\n<span>99</span>",
        "$12<small>99</small> incl. VAT",
        "<div class=whole>12</div> <div class=cents>99</div> per pack",
        "<b>1</b><b>2</b>.99",
        "<span class=a-offscreen>$12.99</span><span aria-hidden=true>$<span>12</span><span>99</span></span>",
        "<del>$42.00</del> <ins>$12.99</ins>",
        "<s>20</s>12.99",
        "$12.99 <strike>$20<sup>50</sup></strike>",
        '<span style="text-decoration: line-through">$20</span> $12<sup>99</sup>',
        "<span class=oldPrice>$20</span><span class=price>$12.99</span>",
        "<span class=price--compare>$20</span> $12.99 <b>-35%</b>",
        "<span class=regular-price>$12.99</span>",
        "<span class=regular-price>$20</span> <span class=sale-price>$12.99</span>",
        "<span class=x1>$20</span> $12.99",
        '<span style="display:none">9</span>$12.99',
    ],
)
def test_a_price_is_what_a_shopper_pays(cell):
    head = "<style>@media print { b { display: none } } .x1, .x2 { text-decoration: line-through }</style>"
    assert values(cell, type="money", head=head) == [12.99]


@pytest.mark.parametrize("cell", ["<b>$12</b><i>20% off</i>", "$12 <sup>20</sup>%", "$12 <i class=percent>20</i>%"])
def test_a_discount_is_not_cents(cell):
    assert values(cell, type="money") == [12]


def test_cents_in_markup_say_nothing_of_the_separator():
    assert values("1.299<sup>99</sup> €", "1.499 €", "5,50 €", type="money") == [1299.99, 1499, 5.5]


@pytest.mark.parametrize(
    "cell",
    [
        "$12<sup>1</sup>",
        "<b>$12</b> <i>15</i> sold",
        "<b>$12.50</b><i>99</i>",
        "<del>$42</del> Sold out",
        "<b class=list-price>$12</b> <b>+$5</b>",
    ],
)
def test_what_is_no_one_price_is_reported(cell):
    result = read(cell, type="money")
    assert (result.records[0]["value"], len(result.problems)) == (None, 1)


def test_a_struck_out_price_is_read_only_where_it_was_picked():
    sale = "Was <del><b>$42</b></del> <ins><b>$22</b></ins>"
    assert values(sale, "<b>$9</b>", css="b", type="money") == [22, 9]
    assert values(sale, css="b", type="money", struck=True) == values(sale, css="del b", type="money") == [42]
    assert values("<del>$42</del> now $22", type="money", steps=(Step(do="cut", pattern=r"(\S+) now"),)) == [42]
    assert values("<del>$42</del>", "<del>$9</del>", type="money") == [42, 9]
    assert values("<del>$42</del>", "$9", type="money") == [None, 9]


def test_brackets_are_a_loss_only_beside_numbers_without_them():
    assert values("1,500", "(1,200)", type="integer") == [1500, -1200]
    assert values("(15)", "(1,200)", type="integer") == [15, 1200]


@pytest.mark.parametrize(
    "cell",
    [
        '<time datetime="2024-03-05T23:30:00Z">3 days ago</time>',
        'Posted <meta itemprop=datePublished content="2024-03-05T23:30:00+00:00">6 March 2024',
        "<span data-timestamp=1709681400000>yesterday</span>",
        '<time datetime="23:30">5 March 2024, 23:30 UTC</time>',
    ],
)
def test_a_date_for_programs_comes_first(cell):
    assert values(cell, type="date") == ["2024-03-05T23:30:00+00:00"]


def test_a_relative_date_needs_the_time_of_the_fetch():
    assert values("yesterday", type="date", fetched_at=datetime(2024, 3, 1, tzinfo=UTC)) == ["2024-02-29"]
    [problem] = read("yesterday", type="date").problems
    assert "time of the fetch" in problem.cause


def test_a_guessed_separator_is_told_once():
    [problem] = read("1.499 €", "2.199 €", type="money").problems
    assert problem.is_guess
    assert read("$1,499", type="money").problems == read("1.499 €", type="money", decimal=",").problems == ()
