import random
from contextlib import closing

import pytest

from studio.fetch import ResponseCache, response_cache


@pytest.fixture
def opened(tmp_path):
    return lambda: closing(ResponseCache(tmp_path / "responses.sqlite"))


def put(cache, pages):
    for url, body in pages.items():
        cache.put(cache.key(url, {}), {"ETag": '"1"'}, body)


def kept(cache, urls):
    return {url: page.body for url in urls if (page := cache.get(cache.key(url, {})))}


def noise(count, size):
    return {f"http://shop.test/{n}": random.Random(n).randbytes(size) for n in range(count)}


@pytest.mark.parametrize(("count", "size"), [(1, 10), (300, 10), (25, 100_000)])
def test_a_later_run_finds_every_page_however_they_fell_into_batches(opened, count, size):
    pages = noise(count, size)
    with opened() as cache:
        put(cache, pages)
    with opened() as cache:
        assert kept(cache, pages) == pages


def test_a_page_that_is_forgotten_before_it_is_written_stays_forgotten(opened):
    with opened() as cache:
        put(cache, pages := {"http://shop.test/cut": b"<ul><li>", "http://shop.test/whole": b"<ul></ul>"})
        cache.forget(["http://shop.test/cut"])
    with opened() as cache:
        assert kept(cache, pages) == {"http://shop.test/whole": b"<ul></ul>"}


def test_pages_past_the_bound_are_not_kept(opened, monkeypatch):
    with monkeypatch.context() as patch, opened() as cache:
        patch.setattr(response_cache, "CACHE_BYTES", 35_000)
        put(cache, pages := noise(5, 10_000))
    with opened() as cache:
        assert list(kept(cache, pages)) == list(pages)[:3]
