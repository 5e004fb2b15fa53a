import gzip

import pytest

import studio
from studio.api.running import RunWarning
from studio.crawl.plan.sitemaps import read_sitemap
from studio.errors import PageError
from tests.crawl.site import Reply, numbers, shop, wrapper


@pytest.mark.parametrize("path", ["/sitemap.txt", "/sitemap-1.txt.gz", "/urls"])
def test_a_plain_text_sitemap_is_followed(serve, path):
    site = serve(shop())
    content = f"\ufeff# Pages\r\n\r\n {site.url}/list/3 \r\n{site.url}/list/1".encode()
    site.pages[path] = Reply(gzip.compress(content) if path.endswith(".gz") else content, headers={"Content-Type": "text/plain"})  # fmt: skip
    assert numbers(studio.run(wrapper(next=None), site.url + path)) == [5, 6, 1, 2]


def test_a_line_that_is_no_address_is_named(serve, tmp_path):
    site = serve(shop())
    (path := tmp_path / "sitemap.txt").write_text(f"My pages\n{site.url}/list/1\nsee above\n")
    records = studio.run(wrapper(next=None), path)
    with pytest.warns(RunWarning):
        assert numbers(records) == [1, 2]
    assert [str(problem).partition(":")[0] for problem in records.problems] == ["My pages", "see above"]


@pytest.mark.parametrize(
    "content",
    [gzip.compress(b"http://a.test/1\n" * 99)[:-9], b"", b"Not found", b"<p>\nhttp://a.test/\n"],
    ids=["cut", "empty", "message", "markup"],
)
def test_a_cut_or_wrong_sitemap_is_refused(content):
    with pytest.raises(PageError):
        read_sitemap(content)
