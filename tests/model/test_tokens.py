import pytest

from studio.model.tokens import redacted


@pytest.mark.parametrize(
    "address",
    [
        "https://a.example/?token=@",
        "https://a.example/l?page=2&API-Key=@&sort=name",
        "https://a.example/?auth%5Btoken%5D=@",
        "https://a.example/?key=@",
        "https://a.example/?page_access_token=@",
        "https://a.example/f?X-Amz-Signature=@",
        "https://a.example/l;jsessionid=@?q=1",
        "https://a.example/#access_token=@",
        "https://a.example/feed/token/@/all",
        "https://@:@" + "\0a.example/",
        "no page at https://a.example/?password=@: it timed out",
    ],
)
def test_a_token_is_redacted_and_all_else_stays(address):
    spelt = address.replace("@", "k7Qp2xWv9ZrT4bLm").replace("\0", "@")
    assert redacted(spelt) == address.replace("@:@", "@").replace("@", "***").replace("\0", "@")


def test_a_web_token_is_redacted_under_any_name():
    assert redacted("https://a.example/eyJhbGciOiJI.eyJzdWIiOiIx.SflKxwRJSMe/x") == "https://a.example/***/x"


@pytest.mark.parametrize(
    "query",
    [
        "author=Quill&keyword=desk",
        "key=price&sort_key=a1b2c3d4e5f6g7",
        "code=summer-sale-2024&session=2023-2024",
        "pageToken=k7Qp2xWv9ZrT4bLm",
        "token={words}&page=[1-9]",
        "token={secret:token}",
        "id=550e8400-e29b-41d4-a716-446655440000",
        "mail=ada@b.example",
    ],
)
def test_other_parameters_are_no_tokens(query):
    assert redacted(f"https://a.example/?{query}") == f"https://a.example/?{query}"
