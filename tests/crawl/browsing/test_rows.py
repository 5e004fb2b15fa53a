from hypothesis import given
from hypothesis import strategies as st

from studio.crawl.browsing.rows import Gathering, LiveRow, new_rows


@given(st.lists(st.integers(0, 3), min_size=1, max_size=40), st.integers(2, 8), st.booleans(), st.randoms())
def test_a_window_over_any_list_gives_the_list_equal_records_included(values, size, grows, random):
    taken, gathering, first = [], Gathering(), 0
    while len(taken) < len(values):
        shown = range(0 if grows else first, min(first + size, len(values)))
        now = [LiveRow({"value": values[at]}, "", f"s{at if grows else at % size}", (at * 60, 0)) for at in shown]
        now.sort(key=lambda row: int(row.stamp[1:]))
        taken += [row.record["value"] for row in gathering.take(now)]
        first += random.randint(1, size - 1)
        assert first < len(values) + 2 * size
    assert taken == values


def test_a_row_that_changes_where_it_stands_is_not_new():
    before = [
        LiveRow({"name": "a", "age": "1 s"}, "", "1", (0, 0)),
        LiveRow({"name": "b", "age": None}, "", "2", (60, 0)),
    ]
    now = [LiveRow({"name": name, "age": "2 s"}, "", str(n + 1), (n * 60, 0)) for n, name in enumerate("abc")]
    added, changed = new_rows(before, now)
    assert added == now[2:]
    assert changed == list(zip(before, now, strict=False))


def test_rows_that_are_scrolled_back_to_are_not_new():
    gathering = Gathering()
    windows = ([LiveRow({"n": n}, place=(n, 0)) for n in range(first, first + 4)] for first in (0, 3, 2, 5))
    assert [row.record["n"] for window in windows for row in gathering.take(window)] == list(range(9))


def test_a_pinned_row_is_taken_once():
    def rows(names):
        return [LiveRow({"name": name}) for name in names]

    assert new_rows(rows("Habc"), rows("Hcde"))[0] == rows("de")
