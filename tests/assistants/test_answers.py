import json

from hypothesis import given
from hypothesis import strategies as st

from studio.assistants.answers import answer
from studio.assistants.limits import ANSWER_BYTES

TEXTS = st.text(max_size=8).map(lambda text: text * 200)
VALUES = st.recursive(
    TEXTS | st.integers(), lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner), max_leaves=60
)


@given(VALUES)
def test_any_rows_give_a_small_answer_with_its_facts_whole(rows):
    text = answer({"records": 7}, rows=rows)
    assert len(text.encode()) <= ANSWER_BYTES
    assert json.loads(text).keys() == {"records", "notice", "untrusted_data"}
    assert json.loads(text)["records"] == 7
