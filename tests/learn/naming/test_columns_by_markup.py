"""A column is named by what its markup says."""

import pytest

from studio.learn.locations import ValueLocation
from studio.learn.naming.columns import name_for
from studio.page import Page


@pytest.mark.parametrize(
    ("html", "name"),
    [
        ("<table><tr><th>Code<th>Unit price ($)<tr><td>A<td id=it>4</table>", "unit price"),
        ("<p><b>Net weight:</b> <i id=it>4</i>", "net weight"),
        ("<p id=it itemprop=datePublished>x", "date"),
        ("<p id=it class='mt-2 product-card__rating'>x", "rating"),
        ("<h3><a id=it>x</a></h3>", "title"),
    ],
)
def test_names(html, name):
    page = Page(html)
    assert name_for(page, [ValueLocation(page.document.select_one("#it"))]) == name
