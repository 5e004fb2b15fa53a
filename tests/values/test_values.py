from datetime import date

import pytest
from babel.dates import format_date
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from studio.errors import StudioError
from studio.values import choose_date_order, choose_decimal, pattern, read_date, read_integer, read_number
from studio.values.sheets import read_sheet

LOCALES = st.sampled_from(
    ["en_US", "en_GB", "de_DE", "fr_FR", "es_ES", "pt_BR", "nl_NL", "ru_RU", "de_CH", "it_IT", "pl_PL"]
)


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["1.299,50 €", "1.299 €", "-5,00 €"], [1299.5, 1299, -5]),
        (["$1,299", "$-3.5", "-$4", "($1,200.50)", "−2"], [1299, -3.5, -4, -1200.5, -2]),
        (["0.125", ".5", "1.250"], [0.125, 0.5, 1.25]),
        (["₹1,23,456.50", "Rs.500"], [123456.5, 500]),
        (["10-20", "A-17", "Price - 5", "1.2k views", "3 km", "free"], [None, None, 5, 1200, 3, None]),
        (["1.50", "2.50", "3,5"], [1.5, 2.5, None]),
    ],
)
def test_a_column_of_numbers_has_one_separator(texts, numbers):
    decimal = choose_decimal(texts)
    assert [read_number(text, decimal) for text in texts] == numbers


def test_the_language_decides_where_the_numbers_cannot():
    assert (choose_decimal(["1.299"], "de-DE"), choose_decimal(["1.299"], "en"), choose_decimal(["1.5"], "de")) == (
        ",",
        ".",
        ".",
    )


def test_integers_are_exact_and_whole():
    assert [read_integer(text) for text in ("9007199254740993", "1,024 hits", "2.5", "1" * 30)] == [
        9007199254740993,
        1024,
        None,
        None,
    ]


@given(st.integers(-(10**9), 10**9), LOCALES)
def test_money_comes_back_in_any_locale(cents, locale):
    text = format_currency(cents / 100, "EUR", locale=locale)
    assert read_number(text, choose_decimal([text])) == cents / 100


@given(st.dates(date(1970, 1, 1), date(2060, 1, 1)), LOCALES, st.sampled_from(["short", "medium", "long", "full"]))
def test_dates_come_back_in_any_locale(day, locale, width):
    text = format_date(day, width, locale)
    assert read_date(text, choose_date_order([text], locale), locale) == day.isoformat()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Posted Jan 5th, 2020 at 3:04 pm", "2020-01-05T15:04:00"),
        ("2020-01-05T10:00:00Z", "2020-01-05T10:00:00+00:00"),
        ("2017年7月2日", "2017-07-02"),
        ("13/02/21", "2021-02-13"),
        ("01/02/2024", None),
        ("31/02/2024", None),
        ("12", None),
    ],
)
def test_a_date_is_never_guessed(text, value):
    assert read_date(text) == value


def test_one_clear_date_settles_its_column():
    assert choose_date_order(["01/02/2024", "02/13/2024"], "de") == "MDY"
    assert choose_date_order(["01/02/2024"], "en") is None


def test_a_slow_pattern_is_stopped(monkeypatch):
    monkeypatch.setattr("studio.values.patterns.PATTERN_SECONDS", 0.05)
    with pytest.raises(StudioError, match="took over"):
        pattern(r"(a|aa)+$").cut("a" * 80 + "!")


def test_a_replacement_is_literal_and_a_split_keeps_no_groups():
    assert pattern("a").replace("bab", r"\1") == r"b\1b"
    assert pattern("(,)").split("a,b") == ["a", "b"]


@pytest.mark.parametrize(
    "text",
    [
        "town,max price\nKöln,5\nBath,\n",
        "```csv\r\ntown,max price\r\nKöln,5\r\nBath,\r\n```\r\n",
        "\ufeffTown;Max_Price\r\nKöln;5\r\n;\r\nBath;\r\n",
        "sep=\t\nMy searches\n\ntown\tmax price\t\nKöln\t5\t\nBath\n",
        'My searches, 2020,,\n town , max price\n"Köln", 5\n\nBath',
    ],
)
def test_a_sheet_as_people_save_it(tmp_path, text):
    (tmp_path / "s.csv").write_bytes(text.encode())
    wanted = [{"town": "Köln", "max price": "5"}, {"town": "Bath", "max price": ""}]
    assert read_sheet(tmp_path / "s.csv", ["town", "max price"]) == wanted


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"town\nK\xf6ln", "not UTF-8"),
        (b"", "is empty"),
        (b"town,Town\n1,2", "two columns"),
        (b"town,n\n1,2,3", "line 2: has more"),
    ],
)
def test_an_unclear_sheet_names_the_cause(tmp_path, content, message):
    (tmp_path / "s.csv").write_bytes(content)
    with pytest.raises(StudioError, match=message):
        read_sheet(tmp_path / "s.csv", ["town", "n"])
