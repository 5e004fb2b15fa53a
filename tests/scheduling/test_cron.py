from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.errors import StudioError
from studio.scheduling import in_words, next_time


def firings(cron, zone, start, count):
    moment = datetime.fromisoformat(start).timestamp()
    for _ in range(count):
        moment = next_time(cron, zone, moment)
        yield f"{datetime.fromtimestamp(moment, UTC):%d %H:%M}"


def test_a_daily_time_fires_once_on_the_nights_that_the_clocks_change():
    assert list(firings("30 2 * * *", "Europe/Paris", "2026-10-24T12:00Z", 2)) == ["25 00:30", "26 01:30"]
    assert list(firings("30 2 * * *", "Europe/Paris", "2026-03-28T12:00Z", 2)) == ["29 01:00", "30 00:30"]


@pytest.mark.parametrize("cron", ["", "daily", "* * * *", "* * * * * *", "61 * * * *", "0 0 30 2 *", "*/0 * * * *"])
def test_a_wrong_expression_is_refused(cron):
    with pytest.raises(StudioError, match="cron expression"):
        next_time(cron, "UTC", 0)


@pytest.mark.parametrize("zone", ["", "Paris", "../x", "Europe", "a\0b"])
def test_a_wrong_zone_is_refused(zone):
    with pytest.raises(StudioError, match="time zone"):
        next_time("@daily", zone, 0)


@given(st.lists(st.just("*") | st.text("0123*/,-#LW²", min_size=1, max_size=4), min_size=5, max_size=5))
def test_an_expression_is_refused_or_lies_ahead_and_can_be_told(fields):
    try:
        due = next_time(" ".join(fields), "Asia/Tokyo", 1.8e9)
    except StudioError:
        return
    assert due > 1.8e9 and in_words(" ".join(fields))


@pytest.mark.parametrize("cron", ["30 2 * * *", "*/20 * * * *", "15,45 1-3 * * *", "0 * * * *"])
@pytest.mark.parametrize("change", ["2026-10-25T01:00+00:00", "2026-03-29T01:00+00:00"])
def test_the_next_time_lies_ahead_all_through_a_clock_change(cron, change):
    moment = datetime.fromisoformat(change).timestamp()
    for now in range(int(moment) - 7200, int(moment) + 7200, 300):
        assert 0 < next_time(cron, "Europe/Berlin", now) - now <= 25 * 3600
