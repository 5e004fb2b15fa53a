from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.values import choose_decimal, infer_type, read_integer, read_number


def number(text, language=None, is_money=False):
    return read_number(text, choose_decimal([text], language), language, is_money)


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "12€99": 12.99,
        "1.299 € 50": 1299.5,
        "$12⁹⁹": 12.99,
        "１，２９９円": 1299,
        "￥１２．５": 12.5,
        "١٢٣٫٥": 123.5,
        "۱٬۲۰۰": 1200,
        "$(1,200)": -1200,
        "(1,200)": -1200,
        "(12,50 €)": -12.5,
        "1.200,00-": -1200,
        "12,- €": 12,
        "CHF 1'299.–": 1299,
        "EUR-5": -5,
        "R$ 1.299,90": 1299.9,
        "R120": 120,
        "20USD": 20,
        "$1.2 million": 1.2e6,
        "£1.2m": 1.2e6,
        "$3.4bn": 3.4e9,
        "$2B": 2e9,
        "$5K/month": 5000,
        "1,5 Mio. €": 1.5e6,
        "2,3 milliards d'euros": 2.3e9,
        "2 mil millones": 2e9,
        "4,5 млн ₽": 4.5e6,
        "₹1.25 Cr": 1.25e7,
        "₹1.25 CR": 1.25e7,
        "$1,200.00 CR": 1200,
        "$120 B&B": 120,
        "€ 15 t/m": 15,
        "₹45 lakh": 4.5e6,
        "Rp 2,5 juta": 2.5e6,
        "1.2万": 12000,
        "3万5000円": 35000,
        "1億2,000万円": 1.2e8,
        "2千5百万": 2.5e7,
        "1억 5천만원": 1.5e8,
        "Was $42.00 Now $22.00": 22,
        "$19.99 (20% off)": 19.99,
        "$3.50 / 100 g": 3.5,
        "99¢": 0.99,
        "50p": 0.5,
        "$15 T-shirt": 15,
        "$12 $12": 12,
        "from $5 monthly": 5,
    }.items(),
)
def test_money_is_read_whole(text, value):
    assert number(text, is_money=True) == value


@pytest.mark.parametrize(
    ("text", "language", "value"),
    [
        ("1,2 Billionen", "de", 1.2e12),
        ("1.2 billion", "en", 1.2e9),
        ("1,2 billion", "fr", 1.2e12),
        ("3 mil", "es", 3000),
        ("1.2B views", "en", 1.2e9),
        ("5m", "en", 5),
        ("2700 K", "en", 2700),
        ("5千米", "zh", 5),
        ("85 m²", "en", 85),
        ("85 m2", "en", 85),
        ("4.5 out of 5 stars", "en", 4.5),
        ("8,7/10", "de", 8.7),
        ("(12)", "en", 12),
        ("1.5e3", "en", 1500),
        ("1,234[7]", "en", 1234),
    ],
)
def test_a_scale_is_told_from_a_unit(text, language, value):
    assert number(text, language) == value


@pytest.mark.parametrize(
    "text",
    [
        *("02214", "SW1A 1AA", "K1A 0B1", "1012 AB", "12345-6789", "221B", "A17", "+4930123456", "(555) 123-4567"),
        *("$10 - $20", "$10-20", "2 for $5", "$42.00 $22.00", "1½", "1/2", "3:45", "5 ft 10 in", "1.2.3", "10³"),
    ],
)
def test_no_text_is_trimmed_to_a_number(text):
    assert (number(text), read_integer(text)) == (None, None)


@pytest.mark.parametrize(
    ("texts", "name", "kind"),
    [
        ("10115|80331|20095", "", "text"),
        ("90210", "", "text"),
        ("2000|3056|4810|6011", "", "text"),
        ("601 234 567|512 345 678", "", "text"),
        ("5551234567|2125550100", "", "text"),
        ("501|2214", "zipCode", "text"),
        ("17|204", "span.product-id", "text"),
        ("10115|80331", "population", "integer"),
        ("45000|52000", "", "integer"),
        ("1999|2004|2011|2020", "", "integer"),
        ("7|80331", "", "integer"),
        ("$1.2 million|£3m|15 Mio. €", "", "money"),
        ("１，２９９円|3万円", "", "money"),
        ("Tue, 05 Mar 2024 23:30:00 -0800|Wed, 06 Mar 2024 08:00:00 GMT", "", "date"),
    ],
)
def test_codes_stay_text_and_quantities_do_not(texts, name, kind):
    assert infer_type(texts.split("|"), "en", name) == kind


@given(
    st.lists(st.sampled_from([*"0125.,-( )$€万kMB/%+", "000", "e3", " out of ", "⁹⁹", "m2"]), max_size=9).map("".join)
)
def test_the_layout_of_a_text_gives_what_the_text_itself_gives(text):
    quick = [read_number(text, mark) for mark in ".,"]
    with mock.patch("studio.values.numbers._layout_of", return_value=None):
        assert quick == [read_number(text, mark) for mark in ".,"]
