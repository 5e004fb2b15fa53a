"""One decimal separator and one date order serve a whole run."""

from datetime import UTC, datetime, timedelta

import pytest

from studio.crawl import Run, Stopped, plan_job
from tests.crawl.outcome.lists import ran
from tests.crawl.site import DETAIL, PRICE, TITLE, Reply, in_turn, lines, rules, saved, studio_run, wrapper

UNCLEAR, CLEAR = ["1.499", "2.199"], ["1.299", "899,50"]
NUMBER = PRICE | {"type": "number"}


def page(cells, number=1, is_last=True, language="en"):
    rows = "".join(f"<li><a href=/item/{at}>Item {number}{at}</a> <b>{cell}</b></li>" for at, cell in enumerate(cells))
    following = "" if is_last else f"<a class=next href=/list/{number + 1}>Next</a>"
    return f'<html lang="{language}"><h1>Shop</h1><ul class=items>{rows}</ul>{following}</html>'


def listing(*columns, **more):
    return {f"/list/{n}": page(cells, n, n == len(columns), **more) for n, cells in enumerate(columns, 1)}


def prices(records):
    return [record["price"] for record in records]


@pytest.mark.parametrize("language", ["", "en"])
@pytest.mark.parametrize("kind", ["number", "money"])
def test_the_page_that_shows_the_separator_may_come_anywhere(serve, kind, language):
    run = ran(
        serve(listing(UNCLEAR, CLEAR, ["3.000"], language=language)), rules=wrapper(TITLE, PRICE | {"type": kind})
    )
    assert (prices(run.records), run.problems) == ([1499, 2199, 1299, 899.5, 3000], [])


def test_a_page_that_shows_another_separator_keeps_its_own(serve):
    run = ran(serve(listing(CLEAR, ["1.299", "0.5"])), rules=wrapper(TITLE, NUMBER))
    assert prices(run.records) == [1299, 899.5, 1.299, 0.5]


def test_a_later_page_shows_the_date_order(serve):
    run = ran(serve(listing(["01/02/2024"], ["25/02/2024"])), rules=wrapper(TITLE, PRICE | {"type": "date"}))
    assert prices(run.records) == ["2024-02-01", "2024-02-25"]


def test_detail_pages_share_one_separator(serve):
    details = {f"/item/{at}": f"<html lang=en><h1>Item</h1><p>{cell}</p>" for at, cell in enumerate(UNCLEAR + CLEAR)}
    link = DETAIL | {"follow": [NUMBER | {"css": "p"}]}
    run = ran(serve(listing("abcd") | details), rules=wrapper(TITLE, link))
    assert prices(run.records) == [1499, 2199, 1299, 899.5]


def test_a_condition_waits_for_the_separator(serve):
    details = {f"/item/{at}": "<h1>Item</h1><p id=about>Text</p>" for at in (0, 1)}
    run = ran(serve(listing(UNCLEAR, ["5,5"]) | details), rules=wrapper(TITLE, NUMBER, DETAIL), where="price > 2000")
    assert [(record["price"], record["about"]) for record in run.records] == [(2199, "Text")]


def test_what_no_page_shows_is_told_once(serve):
    run = ran(serve(listing(["1.499 €"], ["2.199 €"], language="")))
    assert prices(run.records) == [1499, 2199]
    assert ["nothing shows the decimal separator" in problem.cause for problem in run.problems] == [True]


def test_pages_wait_only_so_long_and_a_wrong_assumption_is_told(serve, monkeypatch):
    monkeypatch.setattr("studio.crawl.results.run_formats.HELD_PAGES", 1)
    run = ran(serve(listing(["1.499"], ["2.199"], CLEAR)), rules=wrapper(TITLE, NUMBER))
    assert prices(run.records) == [1.499, 2.199, 1299, 899.5]
    assert ["earlier values were read with '.'" in problem.cause for problem in run.problems] == [True]


def test_a_stopped_run_gives_the_pages_that_waited(serve):
    site, records = serve(listing(UNCLEAR, ["3.000"], CLEAR)), []
    run = Run(plan_job(wrapper(TITLE, NUMBER), [site.url + "/list/1"]), verify=False)
    run.on_start = lambda: site.pages.update({"/list/3": lambda hit: run.stop() or page(UNCLEAR, 3)})
    with pytest.raises(Stopped):
        records.extend(run)
    assert prices(records)[:2] == [1.499, 2.199]


def test_a_folder_read_by_several_processes(tmp_path):
    (tmp_path / "pages").mkdir()
    for number in range(1, 81):
        (tmp_path / "pages" / f"{number}.html").write_text(page(CLEAR if number == 70 else UNCLEAR, number))
    done = studio_run(saved(tmp_path, rules(TITLE, NUMBER)), tmp_path / "pages")
    assert prices(lines(done.stdout)) == [1499, 2199] * 69 + [1299, 899.5] + [1499, 2199] * 10


def test_a_resumed_run_decides_its_earlier_pages_anew(serve, tmp_path):
    pages = listing(UNCLEAR, ["7"], ["8"], CLEAR)
    site = serve(pages | {"/list/4": in_turn(Reply("", 500), pages["/list/4"])})
    call = [saved(tmp_path, rules(TITLE, NUMBER)), site.url + "/list/1", "--retries", 0, "-o", tmp_path / "out.jsonl"]
    assert (studio_run(*call).returncode, studio_run(*call, "--resume").returncode) == (1, 0)
    assert prices(lines((tmp_path / "out.jsonl").read_text())) == [1499, 2199, 7, 8, 1299, 899.5]
    assert site.paths.count("/list/1") == 1


def test_a_relative_date_counts_from_the_fetch(serve):
    before = datetime.now(UTC)
    run = ran(serve(listing(["3 days ago"])), rules=wrapper(TITLE, PRICE | {"type": "date"}))
    assert prices(run.records)[0] in {str(moment.date() - timedelta(3)) for moment in (before, datetime.now(UTC))}
