import gzip
import random
import sys
import zlib
from contextlib import closing

import brotli
import pytest

from studio.fetch import FetchError, HttpFetcher, Request, decompressed
from tests.crawl.site import Reply
from tests.fetch.servers import fault, get

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PAGE = b"<title>Whole</title>" + random.Random(1).randbytes(90_000).hex().encode() + b" " * 300_000
CODINGS = [
    ("gzip", gzip.compress),
    ("gzip", lambda content: gzip.compress(content[:9]) + gzip.compress(content[9:])),
    ("deflate", zlib.compress),
    ("deflate", lambda content: zlib.compress(content, wbits=-15)),
    ("br", lambda content: brotli.compress(content, quality=2)),
    ("zstd", lambda content: zstd.compress(content[:9]) + zstd.compress(content[9:])),
    ("GZIP, br", lambda content: brotli.compress(gzip.compress(content), quality=2)),
]


@pytest.mark.parametrize(("coding", "compress"), CODINGS)
def test_a_compressed_stream_with_no_end_is_a_failed_fetch(serve, coding, compress):
    body, headers = compress(PAGE), {"Content-Encoding": coding}
    site = serve({f"/{size}": Reply(body[:size], headers=headers) for size in (None, -1, 5000)})
    assert get(site.url + "/None").content == PAGE
    for size in (-1, 5000):
        error = fault(f"{site.url}/{size}")
        assert "was cut" in str(error) and error.retryable


@pytest.mark.parametrize(("coding", "compress"), CODINGS)
def test_the_pieces_of_a_body_and_its_limit(coding, compress):
    body, chance = compress(PAGE), random.Random(2)
    for size in [2, *chance.sample(range(3, 70_000), 5)]:
        pieces = (body[start : start + size] for start in range(0, len(body), size))
        assert b"".join(decompressed(pieces, coding, len(PAGE))) == PAGE
    with pytest.raises(FetchError, match="larger than the limit"):
        list(decompressed(iter([body]), coding, len(PAGE) - 1))


@pytest.mark.parametrize(
    ("coding", "body", "content"),
    [("gzip", gzip.compress(b"a") + b"\r\n<!-- cached -->", b"a"), ("gzip", b"", b""), ("utf-8", b"a", b"a")],
)
def test_what_browsers_forgive(serve, coding, body, content):
    assert get(serve({"/": Reply(body, headers={"Content-Encoding": coding})}).url).content == content


def test_a_206_is_a_failed_fetch(serve):
    error = fault(serve({"/": Reply("<p>", 206, {"Content-Range": "bytes 0-2/900"})}).url)
    assert "206" in str(error) and error.retryable


@pytest.mark.parametrize("statuses", [[103], [102, 100, 103, 103], [199]])
def test_interim_responses_are_not_the_page(serve, statuses):
    def reply(hit):
        for status in statuses:
            hit.connection.sendall(b"HTTP/1.1 %d Wait\r\nLink: </a.css>; rel=preload\r\n\r\n" % status)
        return f"<title>{hit.path}"

    site = serve({"/a": reply, "/b": reply})
    with closing(HttpFetcher()) as http:
        assert [http.get(Request(site.url + path)).page.title for path in ("/a", "/b")] == ["/a", "/b"]
    assert site.hits[0].connection is site.hits[1].connection
