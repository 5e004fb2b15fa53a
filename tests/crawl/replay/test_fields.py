import json
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.crawl.replay import Message, fields_of, only_reads, with_field
from studio.errors import WrapperError

NESTED = Message(
    "https://a.example/v2/x?keep=a+b&variables=%7B%22after%22%3Anull%7D", '{"n": 1, "params": "q=&page=3"}'
)


@given(st.text(st.characters(codec="utf-8")))
def test_any_text_stays_one_value_at_any_depth(text):
    message = with_field(with_field(NESTED, "query/variables/after", text), "body/params/q", text)
    query = parse_qs(urlsplit(message.url).query)
    assert (query["keep"], json.loads(query["variables"][0])) == (["a b"], {"after": text})
    assert parse_qs(json.loads(message.body)["params"], keep_blank_values=True) == {"q": [text], "page": ["3"]}
    assert fields_of(message)["query/variables/after"] == text


def test_a_number_stays_a_number():
    assert json.loads(with_field(NESTED, "body/n", "40").body)["n"] == 40


@pytest.mark.parametrize(
    ("field", "text"), [("path/9", "1"), ("body/no/such", "1"), ("nowhere/x", "1"), ("body/n", "[]")]
)
def test_a_field_that_cannot_be_set_is_named(field, text):
    with pytest.raises(WrapperError, match=field):
        with_field(NESTED, field, text)


@pytest.mark.parametrize(
    ("path", "body", "reads"),
    [
        ("/addresses", "page=2", True),
        ("/ajax", "action=more_lamps", True),
        ("/graphql", '{"query": "query Mutations { mutation }"}', True),
        ("/cart/add", "id=2", False),
        ("/ajax", "action=deleteLamp", False),
        ("/lamps", "_method=DELETE", False),
        ("/graphql", '[{"query": " mutation Buy($id: ID) { buy }"}]', False),
        ("/graphql?query=mutation%7Bbuy%7D", None, False),
    ],
)
def test_knows_a_request_that_writes(path, body, reads):
    assert only_reads(Message(f"https://a.example{path}", body)) is reads
