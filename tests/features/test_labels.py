import pytest

from studio.features import column_heading, heading_above, label_of, labels_in, split_label, trailing_label
from studio.page import Page


def found(html):
    page = Page(html)
    return page, page.document.select_one("#it")


@pytest.mark.parametrize(
    ("html", "label"),
    [
        ("<dl><dt>Weight<dd id=it>3 kg</dl>", "Weight"),
        ("<p>重量：<b id=it>3 kg</b>", "重量"),
        ("<p id=it>Net weight: 3 kg", "Net weight"),
        ("<p><i>Weight</i><i id=it>3 kg</i><p><i>Colour</i><i>Oak</i>", "Weight"),
        ("<p><a href=/1>Oak desk</a><i id=it>3 kg</i>", None),
        ("<h2>Details</h2><p id=it>3 kg", None),
        ("<p id=it>https://shop.example/", None),
    ],
)
def test_the_label_of_a_value(html, label):
    assert label_of(found(html)[1]) == label


def test_labels_inside_texts():
    assert split_label("- Net weight : 3 kg") == ("Net weight", "3 kg")
    assert split_label("at 10:30, see http://a.example") == ("", "at 10:30, see http://a.example")
    assert trailing_label("Oak desk, list price: ") == "price"
    assert labels_in("Size: 3 Colour：oak http://a.example") == ["Size", "Colour"]


@pytest.mark.parametrize(
    ("top", "heading"),
    [("<th>Code<th>Price", "Price"), ("<td><b>Code</b><td><b>Price</b>", "Price"), ("<td>A<td>Oak", None)],
)
def test_only_a_row_that_stands_out_heads_its_columns(top, heading):
    assert column_heading(*found(f"<table><tr>{top}<tr><td>B<td id=it>4</table>")) == heading


def test_the_nearest_heading_above_is_found_across_elements():
    _, value = found("<h1>Shop</h1><header><h2>Desks</h2></header><ul><li id=it>Oak</ul><h2>Chairs</h2>")
    assert heading_above(value).text == "Desks"
