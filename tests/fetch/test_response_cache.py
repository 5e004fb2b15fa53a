import random
import sqlite3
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


def site_pages(count, seed=0):
    template = random.Random(seed).randbytes(50_000)
    return {f"http://shop.test/{n}": template + b"product %d" % n for n in range(count)}


def test_a_template_that_pages_share_takes_room_only_a_few_times(opened, monkeypatch):
    monkeypatch.setattr(response_cache, "CACHE_BYTES", 500_000)
    with opened() as cache:
        put(cache, pages := site_pages(200))
    with opened() as cache:
        assert kept(cache, pages) == pages


def test_pages_outlast_the_page_that_their_dictionary_was_made_of(opened):
    with opened() as cache:
        put(cache, pages := site_pages(20))
        cache.forget(list(pages)[:3])
    with opened() as cache:
        put(cache, changed := site_pages(10, seed=1))
    with opened() as cache:
        assert kept(cache, pages) == pages | changed


def test_a_page_whose_dictionary_is_gone_is_not_in_the_cache(opened, tmp_path):
    with opened() as cache:
        put(cache, pages := site_pages(20))
    with closing(sqlite3.connect(tmp_path / "responses.sqlite")) as database, database:
        database.execute("DELETE FROM responses WHERE address = ''")
    with opened() as cache:
        assert kept(cache, pages) == dict(list(pages.items())[:4])


def test_a_dictionary_that_no_page_needs_is_dropped(opened, tmp_path):
    for seed in range(5):
        with opened() as cache:
            put(cache, site_pages(8, seed))
    with opened(), closing(sqlite3.connect(tmp_path / "responses.sqlite")) as database:
        assert database.execute("SELECT count(*) FROM responses").fetchall() == [(8 + 1,)]


def test_a_full_cache_keeps_the_dictionary_of_the_pages_that_it_keeps(opened, monkeypatch):
    with opened() as cache:
        put(cache, pages := site_pages(200))
    monkeypatch.setattr(response_cache, "CACHE_BYTES", 50_000)
    with opened() as cache:
        found = kept(cache, pages)
    assert 100 < len(found) < 200
    assert found.items() <= pages.items()


def test_a_dictionary_that_another_run_evicts_is_written_again(opened, monkeypatch):
    monkeypatch.setattr(response_cache, "_BATCH_BYTES", 1)
    pages = list(site_pages(20).items())
    with opened() as cache:
        put(cache, dict(pages[:5]))
        cache.forget([pages[4][0]])
        with opened():
            put(cache, dict(pages[4:]))
    with opened() as cache:
        assert kept(cache, dict(pages)) == dict(pages)
