import pytest

from studio.exchange.xpaths import from_root


@pytest.mark.parametrize(
    ("relative", "absolute"),
    [
        ("html/body", "/html/body"),
        ("//div/*", "//div/*"),
        ("(.//p[a | b] | descendant::*)[2]/@id", "(/.//p[a | b] | /descendant::*)[2]/@id"),
        ("count(*) * 2 div count(div) - 1", "count(/*) * 2 div count(/div) - 1"),
        ("concat(text(), 'a, b', a-b/text())", "concat(/text(), 'a, b', /a-b/text())"),
        ("a and (b or //c)", "/a and (/b or //c)"),
    ],
)
def test_relative_paths_start_at_the_document(relative, absolute):
    assert from_root(relative) == absolute
