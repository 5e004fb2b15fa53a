from hypothesis import given
from hypothesis import strategies as st

from studio.discover.alignment.tandem_repeats import Repeat, SuffixArray, tandem_repeats


@given(st.text("abc", max_size=40))
def test_repeats_equal_those_found_by_trying_everything(text):
    def has_period(start, end, period):
        return start >= 0 and end <= len(text) and text[start : end - period] == text[start + period : end]

    wanted = {}
    for period in range(1, len(text) // 2 + 1):
        for start in range(len(text)):
            for end in range(start + 2 * period, len(text) + 1):
                if has_period(start, end, period) and not (
                    has_period(start - 1, end, period) or has_period(start, end + 1, period)
                ):
                    wanted.setdefault((start, end), Repeat(start, end, period))
    assert tandem_repeats(text) == sorted(wanted.values())
    assert SuffixArray(text).order == sorted(range(len(text)), key=lambda at: [text.index(c) for c in text[at:]])


def test_repeats_inside_repeats_are_found():
    assert tandem_repeats("xabbabby") == [Repeat(1, 7, 3), Repeat(2, 4, 1), Repeat(5, 7, 1)]
