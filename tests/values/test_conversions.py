import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.errors import WrapperError
from studio.values import formatted_date, formatted_number, read_number, scaled


@given(st.integers(-(10**12), 10**12))
def test_cents_read_back_as_their_dollars(cents):
    assert read_number(formatted_number(scaled(str(cents), "0.01"), "#.##0,00 €"), ",") == cents / 100


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("1700000000", "Nov 15, 2023 07:13"),
        ("2023-11-14T22:13:20Z", "Nov 15, 2023 07:13"),
        ("2023-11-14T22:13", "Nov 14, 2023 22:13"),
        ("1e99", None),
        ("soon", None),
    ],
)
def test_writes_a_time_in_the_zone(text, written):
    assert formatted_date(text, "MMM d, y HH:mm", "Asia/Tokyo", None) == written


@pytest.mark.parametrize(
    "convert",
    [lambda: scaled("1", "half"), lambda: formatted_number("1", "%f"), lambda: formatted_date("1", "y", "Mars", None)],
)
def test_a_faulty_step_is_an_error_of_the_wrapper(convert):
    with pytest.raises(WrapperError):
        convert()
