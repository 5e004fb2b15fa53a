from datetime import UTC, datetime, time

import pytest
from babel.dates import format_time
from hypothesis import given
from hypothesis import strategies as st

from studio.values import read_date

NOW = datetime(2024, 3, 31, 9, 15, 42, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "2024-03-05 23:30:00 -0800": "23:30:00-08:00",
        "Tue, 05 Mar 2024 23:30:00 -0800": "23:30:00-08:00",
        "Tue Mar 05 23:30:00 +0000 2024": "23:30:00+00:00",
        "Tue Mar 05 2024 23:30:00 GMT+0530 (India Standard Time)": "23:30:00+05:30",
        "2024-03-05 23:30+01": "23:30:00+01:00",
        "Updated 2024-03-05T23:30:00.5Z": "23:30:00.500000+00:00",
        "March 5, 2024 at 3:30 p.m. EST": "15:30:00-05:00",
        "March 5, 2024 3pm ET": "15:00:00-05:00",
        "5 March 2024 15:30 (UTC−3)": "15:30:00-03:00",
        "5 March 2024 15:30 Europe/Berlin": "15:30:00+01:00",
        "5. März 2024, 14.30 Uhr MEZ": "14:30:00+01:00",
        "2024/03/05 PM 3:30": "15:30:00",
        "5 March 2024 15:30 Central European Time": "15:30:00+01:00",
        "20240305T233000Z": "23:30:00+00:00",
        "5 March 2024, 12 am": "00:00:00",
        "5 March 2024 at noon": "12:00:00",
        "10:30 PM · Mar 5, 2024": "22:30:00",
        "5 mars 2024 à 14h30": "14:30:00",
        "5 de marzo de 2024, 3:30 p. m.": "15:30:00",
        "5 de marzo de 2024 a las 9 de la noche": "21:00:00",
        "5 марта 2024 г., 7 вечера": "19:00:00",
        "2024年3月5日 下午3:30": "15:30:00",
        "2024年3月5日 晚上8点半": "20:30:00",
        "２０２４年３月５日 午後３時３０分１５秒": "15:30:15",
        "2024년 3월 5일 오후 3시 30분": "15:30:00",
        "2024. 3. 5. 오전 12:05": "00:05:00",
    }.items(),
)
def test_a_date_keeps_its_zone_and_its_afternoon(text, value):
    assert read_date(text) == f"2024-03-05T{value}"


@given(st.times(), st.sampled_from(["en_US", "de", "fi", "fr_CA", "es_MX", "ko", "zh_TW", "el", "ar", "hi", "id"]))
def test_times_come_back_in_any_locale(moment, locale):
    moment = time(moment.hour, moment.minute)
    assert read_date(f"2024-03-05 {format_time(moment, 'short', locale=locale)}") == f"2024-03-05T{moment}"


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "5 Jan, 10 am": "2024-01-05T10:00:00",
        "5 Jan 10 am": "2024-01-05T10:00:00",
        "5 March 14.30": "2024-03-05T14:30:00",
        "Dec 28": "2023-12-28",
        "Wed, 5 March": "2025-03-05",
        "3月5日 15:00": "2024-03-05T15:00:00",
        "3 days ago": "2024-03-28",
        "a month ago": "2024-02-29",
        "2h ago": "2024-03-31T07:15:00+00:00",
        "1 hour 5 minutes ago": "2024-03-31T08:10:00+00:00",
        "half an hour ago": "2024-03-31T08:45:00+00:00",
        "last week": "2024-03-24",
        "in 2 weeks": "2024-04-14",
        "Yesterday at 5:30 pm": "2024-03-30T17:30:00",
        "vor einer Woche": "2024-03-24",
        "vorgestern": "2024-03-29",
        "il y a 2 ans": "2022-03-31",
        "hace 3 días": "2024-03-28",
        "5 минут назад": "2024-03-31T09:10:00+00:00",
        "3天前": "2024-03-28",
        "3일 전": "2024-03-28",
        "just now": "2024-03-31T09:15:00+00:00",
    }.items(),
)
def test_relative_and_yearless_dates_count_from_the_fetch(text, value):
    assert (read_date(text, now=NOW), read_date(text)) == (value, None)


@pytest.mark.parametrize(
    "text",
    [
        *("5–7 March 2024", "March 5-7, 2024", "5 March 2024 to 9 April 2024", "March 2024", "30+ days ago"),
        *("5 March 2024 25:10", "5 March 2024 10:00-12:00", "5 March 2024, 2-4 pm", "5 March 2024 10:00 XYZT"),
        *("2-3 days ago", "30 February", "9999 years ago", "3 days", "3 days in store", "5 Jan, 10"),
    ],
)
def test_no_text_is_trimmed_to_a_date(text):
    assert read_date(text, now=NOW) is None


@pytest.mark.parametrize("beside", ["4.50 stars", "$12.30", "9.99 €", "rated 4.25", "4.50/5", "1.25 MB", "3.20 km"])
def test_a_decimal_number_beside_a_date_is_no_time(beside):
    assert read_date(f"5 March 2024, {beside}") == "2024-03-05"
