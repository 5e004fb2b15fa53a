import json

import pytest
import regex
from click.testing import CliRunner

import studio
from studio.cli.entry import studio as command
from studio.demo.site import SampleSite
from studio.fetch.pages import fetch_page
from tests.discover.pages import CARD, PLANTS, each, framed, wide_cards


@pytest.fixture(scope="module")
def shop():
    with SampleSite() as site:
        yield site.url


def run(*arguments):
    return CliRunner().invoke(command, ["discover", *map(str, arguments)], catch_exceptions=False)


def printed(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_prints_the_records_and_saves_a_wrapper_for_other_pages(shop, tmp_path):
    result = run(f"{shop}books", "-o", tmp_path / "books.wrapper.json")
    assert "12 records: title, publisher, price, rating" in result.stderr
    assert printed(result)[0]["price"] == 10.5
    wrapper = studio.load(tmp_path / "books.wrapper.json")
    assert (wrapper.name, wrapper.start) == ("books", (f"{shop}books",))
    assert len(wrapper.extract(fetch_page(f"{shop}books?page=3")).records) == 12


def test_lists_the_proposals_and_takes_another(shop):
    assert [line.split(":")[0] for line in run(f"{shop}shelves", "--list").stdout.splitlines()] == [
        "1. 60 records",
        "2. 5 groups",
    ]
    assert len(printed(run(f"{shop}shelves", "-n", 2))) == 5


def test_options_refine(shop):
    result = run(
        f"{shop}stock",
        "--heuristic",
        "fan-out",
        "--drop",
        "copies",
        "--type",
        "price=text",
        "--rename",
        "title=book",
        "--representatives",
        "1,2",
    )
    assert list(printed(result)[0]) == ["book", "price"]
    assert isinstance(printed(result)[0]["price"], str)


def test_shows_and_saves_the_structure(shop, tmp_path):
    result = run(f"{shop}stock", "--structure", "--pattern", tmp_path / "stock.regex")
    assert "( <tr> <td> {title} </td> <td> {price} </td> <td> {copies} </td> </tr> )+" in result.stderr
    matches = regex.finditer((tmp_path / "stock.regex").read_text("utf-8"), fetch_page(f"{shop}stock").document.html)
    assert [int(match["copies"]) for match in matches] == [record["copies"] for record in printed(result)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_saved_page_is_read_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "page.html").write_bytes(
        framed(f"<ul>{each(CARD)}</ul>").source.replace("><", ">\r\n<").encode(encoding)
    )
    assert [record["title"] for record in printed(run(tmp_path / "page.html"))] == PLANTS[:6]


def test_a_page_with_no_list_saves_nothing(shop, tmp_path):
    result = run(f"{shop}login", "-o", tmp_path / "none.json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "No records found" in result.stderr
    assert not (tmp_path / "none.json").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-n", "4"], "no proposal 4; the last is 1"),
        (["--rename", "title"], "COLUMN=VALUE"),
        (["--hint", "e"], "at most once"),
    ],
)
def test_a_wrong_call_is_named(shop, options, cause):
    result = run(f"{shop}stock", *options)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_minor_columns_are_named_and_taken_on_request(tmp_path):
    page = tmp_path / "cards.html"
    page.write_text(wide_cards())
    main = ["title", "author", "price", "rating", "link", "image"]
    result = run(page)
    assert list(printed(result)[0]) == main and "--more adds author link, compare link." in result.stderr
    assert list(printed(run(page, "--more"))[0]) == [*main, "author_link", "compare_link"]
    assert list(printed(run(page, "--rename", "author link=profile"))[0]) == [*main, "profile"]
