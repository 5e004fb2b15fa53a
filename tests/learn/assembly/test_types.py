"""Each value has the type of its example, in the format of its column."""

import datetime

import pytest

from studio.values import infer_type
from tests.learn.cases import case, check, column, rows

CASES = [
    case(
        "as a spreadsheet saves it",
        "<ul><li>$7.50<li>$9.99</ul>",
        column("price", "$7.50", "$9.99"),
        column("price", "7.5"),
    ),
    case(
        "accents set apart", "<ul><li>Émile<li>Zoë</ul>", column("name", "Émile", "Zoë"), column("name", "E\u0301mile")
    ),
    case("thousands", "<ul><li>$1,299.50<li>$1,299<li>$0.99<li>-$5.00</ul>", column("price", 1299.5, 1299, 0.99, -5)),
    case(
        "the example settles the separator", "<ul><li>1.299 €<li>2.500 €<li>15 €</ul>", column("price", 1299, 2500, 15)
    ),
    case("three decimals", "<ul><li>0.125 kg<li>1.250 kg<li>2 kg</ul>", column("mass", 0.125, 1.25, 2)),
    case("the column settles it", "<ul><li>15 €<li>1.299 €<li>7,50 €</ul>", column("price", 15, 1299, 7.5)),
    case("the language settles it", "<html lang=de><ul><li>15 €<li>1.299 €</ul>", column("price", 15, 1299)),
    case(
        "it stays settled",
        "<ul><li>12,50 €<li>3,00 €</ul>",
        column("price", 1299),
        column("price", 12.5),
        "<ul><li>1.299 €</ul>",
    ),
    case("spaces and apostrophes", "<ul><li>1 299,50 kr<li>12\u202f000 kr</ul>", column("price", 1299.5, 12000)),
    case("Swiss", "<ul><li>CHF 1'299.50<li>CHF 12.–</ul>", column("price", 1299.5, 12)),
    case("Indian", "<ul><li>₹1,29,999<li>₹499</ul>", column("price", 129999, 499)),
    case(
        "signs",
        "<table><tr><td>A<td>+1.5%<tr><td>B<td>−0.25%<tr><td>C<td>-3%</table>",
        rows("name change", ("A", 1.5), ("B", -0.25), ("C", -3)),
    ),
    case(
        "negative example",
        "<table><tr><td>Oslo<td>-3 °C<tr><td>Rome<td>14 °C</table>",
        rows("city heat", ("Oslo", -3), ("Rome", 14)),
    ),
    case(
        "a fraction on the next page",
        "<ul><li>12 kg<li>3 kg</ul>",
        column("mass", 2.5),
        column("mass", 12),
        "<ul><li>2.5 kg</ul>",
    ),
    case(
        "cents set apart",
        "<div class=c><b>Cap</b><p class=price>$<span>12</span><sup>.50</sup></p></div><div class=c><b>Hat</b><p class=price>$<span>7</span><sup>.05</sup></p></div>",
        rows("name price", ("Cap", 12.5), ("Hat", 7.05)),
    ),
    case(
        "no number there",
        "<ul><li><b>Cap</b><i>$5</i><li><b>Hat</b><i>Ask</i></ul>",
        rows("name price", ("Cap", 5), ("Hat",)),
    ),
    case(
        "the number is in the name too",
        "<ul><li><b>Pack of 5</b><i>$5</i><li><b>Box of 9</b><i>$12</i></ul>",
        rows("name price", ("Pack of 5", 5), ("Box of 9", 12)),
    ),
    case("codes stay text", "<ul><li>00420<li>10115</ul>", column("zip", "00420", "10115")),
    case("dates in words", "<ul><li>March 3, 2020<li>Dec 25, 2021</ul>", column("day", "2020-03-03", "2021-12-25")),
    case(
        "German dates",
        "<html lang=de><ul><li>3. März 2020<li>25. Dezember 2021</ul>",
        column("day", "2020-03-03", "2021-12-25"),
        column("day", datetime.date(2020, 3, 3)),
    ),
    case(
        "the example settles day and month",
        "<ul><li>03/04/2020<li>01/02/2021</ul>",
        column("day", "2020-04-03", "2021-02-01"),
    ),
    case("month first", "<ul><li>03/04/2020<li>01/02/2021</ul>", column("day", "2020-03-04", "2021-01-02")),
    case(
        "the column settles day and month",
        "<ul><li>04/04/2020<li>01/02/2021<li>25/12/2021</ul>",
        column("day", "2020-04-04", "2021-02-01", "2021-12-25"),
    ),
    case(
        "a date in a sentence",
        "<ul><li><b>Up</b><i>Added on 3 May 2020 by Ann</i><li><b>Wren</b><i>Added on 12 June 2021 by Bo</i></ul>",
        rows("title day", ("Up", "2020-05-03"), ("Wren", "2021-06-12")),
    ),
    case(
        "two dates",
        "<ul><li>3 May 2020 to 9 May 2020<li>12 June 2021 to 1 July 2021</ul>",
        rows("start end", ("2020-05-03", "2020-05-09"), ("2021-06-12", "2021-07-01")),
    ),
    case(
        "dates as they are written", "<ul><li>03/04/2020<li>01/02/2021</ul>", column("day", "03/04/2020", "01/02/2021")
    ),
    case(
        "money in brackets",
        "<table><tr><td>Rent<td>$1,200.00<tr><td>Refund<td>($35.50)</table>",
        rows("name sum", ("Rent", 1200.0), ("Refund", -35.5)),
    ),
    case(
        "French amounts and dates",
        "<html lang=fr><ul><li><b>1 299,50 €</b><i>3 août 2020</i><li><b>7 €</b><i>1er mai 2021</i></ul>",
        rows("price day", (1299.5, "2020-08-03"), (7, "2021-05-01")),
    ),
    case(
        "a short name is no unit of the number beside it",
        "<ul><li><b>Aa</b><i>$12</i><li><b>Bb</b><i>$1,299</i><li><b>Cc</b><i>-$5.25</i><li><b>Dd</b><i>($7.00)</i><li><b>Ee</b><i>Call us</i></ul>",
        rows("n p", ("Aa", 12), ("Bb", 1299), ("Cc", -5.25), ("Dd", -7), ("Ee",)),
    ),
    case(
        "a whole price does not make prices whole",
        "<ul><li><b>Kettle</b><i>12</i><li><b>Whisk</b><i>7</i></ul>",
        rows("n price", ("Ladle", 3.5), ("Pan", 1200)),
        examples=rows("n price", ("Kettle", 12)),
        page="<ul><li><b>Ladle</b><i>3.5</i><li><b>Pan</b><i>1,200</i></ul>",
    ),
]


@pytest.mark.parametrize("given", CASES)
def test_gives_the_records(given):
    check(given)


@pytest.mark.parametrize(
    ("texts", "kind"),
    [
        (["1", "1,200"], "integer"),
        (["1.5", "-2"], "number"),
        (["$4", "1.299,00 €"], "money"),
        (["Mon, 3 May 2021", "Tue, 4 May 2021 10:30"], "date"),
        (["by Ann 1 May 2024", "by Bo 2 May 2024"], "text"),
        (["00420", "10115"], "text"),
        (["$4", "Sold out"], "text"),
        (["1.2.3"], "text"),
    ],
)
def test_a_type_loses_nothing(texts, kind):
    assert infer_type(texts) == kind
