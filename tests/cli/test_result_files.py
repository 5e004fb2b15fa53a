import sqlite3
from contextlib import closing

import pytest

import studio
from studio.api.running import RunWarning
from tests.crawl.site import Reply, rules, saved, shop, studio_run


def titles(path):
    with closing(sqlite3.connect(path)) as database:
        return [int(title.split()[1]) for (title,) in database.execute("SELECT title FROM item")]


@pytest.fixture
def site(serve):
    return serve(shop())


@pytest.fixture
def wrapper(site, tmp_path):
    return saved(tmp_path, rules(start=[site.url + "/list/1"]))


@pytest.mark.parametrize("extension", ["jsonl", "csv"])
def test_an_incomplete_run_leaves_the_earlier_result(site, wrapper, tmp_path, extension):
    (path := tmp_path / f"out.{extension}").write_text("earlier")
    site.pages["/list/2"] = Reply("", 404)
    done = studio_run(wrapper, "-q", "-o", path)
    partial = tmp_path / f"out.partial.{extension}"
    assert (done.returncode, path.read_text()) == (1, "earlier")
    assert str(partial) in done.stderr and "Item 2" in partial.read_text()


def test_only_new_puts_each_row_into_the_table_once(site, wrapper, tmp_path):
    def save(**options):
        return studio.run(wrapper, only_new=True, **options).save(path)

    path, whole = tmp_path / "shop.db", shop()
    site.pages["/list/2"] = Reply("", 404)
    with pytest.warns(RunWarning):
        save()
    site.pages |= whole | {"/list/3": Reply("", 404)}
    with pytest.warns(RunWarning) as warned:
        save(resume=True)
    assert "shop.partial.db" in str(warned[-1].message)
    assert (titles(path), titles(tmp_path / "shop.partial.db")) == ([1, 2], [1, 2, 3, 4])
    site.pages |= whole
    assert (save(resume=True), save()) == (6, 0)
    assert titles(path) == [1, 2, 3, 4, 5, 6]


def test_rows_that_went_to_a_partial_file_are_still_new(site, wrapper, tmp_path):
    (path := tmp_path / "shop.db").touch()
    site.pages["/list/3"] = Reply("", 404)
    assert studio_run(wrapper, "--only-new", "-o", path).returncode == 1
    site.pages |= shop()
    assert studio_run(wrapper, "--only-new", "-o", path).returncode == 0
    assert titles(path) == [1, 2, 3, 4, 5, 6]
