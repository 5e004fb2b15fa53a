import pytest

import studio
from studio.crawl import Cause
from tests.crawl.outcome.lists import page, pages, ran, up_to
from tests.crawl.site import TITLE, Reply, wrapper


def test_says_that_the_rows_agree_with_the_site(serve):
    outcome = ran(serve(pages(heading="50 results"))).outcome
    assert (outcome.complete, outcome.notes) == (True, ("50 of 50 rows.",))


@pytest.mark.parametrize(("heading", "told"), [("237 results", "20 of the 237 rows"), ("Page {} of 4", "2 of the 4")])
def test_a_list_that_ends_below_its_stated_size_is_incomplete(serve, heading, told):
    run = ran(serve({f"/list/{n}": page(n, 2, heading=heading.format(n)) for n in (1, 2)}))
    assert (run.numbers, run.outcome.causes) == (up_to(20), {Cause.FEWER_THAN_STATED})
    assert told in run.outcome.missing


def test_an_earlier_pager_counts_where_the_last_page_has_none(serve):
    site = serve(pages(pager=True) | {"/list/3": page(3, 3)})
    assert "page 3 of the 5" in ran(site).outcome.missing


def test_a_repeated_page_is_no_end_while_the_pager_shows_more(serve):
    site = serve(pages(pager=True) | {"/list/3": page(1, pager=True)})
    assert ran(site).outcome.causes == {Cause.FEWER_THAN_STATED}


def test_rows_count_before_keys_and_filters(serve):
    served = pages(2, heading="20 results")
    served["/list/2"] = served["/list/2"].replace('<a href="/item/15">Item 15</a>', "")
    run = ran(serve(served), where="price < 1004")
    assert (run.numbers, run.outcome.complete, run.outcome.notes) == ([1, 2, 3], True, ("20 of 20 rows.",))


def test_a_run_may_start_on_a_later_page(serve):
    site = serve({f"/list/{n}": page(n, heading=f"Showing {n * 10 - 9}-{n * 10} of 50") for n in up_to(5)})
    assert ran(site, "/list/4").outcome.complete


def test_a_start_that_runs_into_an_earlier_list_is_not_short(serve):
    site = serve(pages(heading="50 results", pager=True))
    run = studio.run(wrapper(), [f"{site.url}/list/4", f"{site.url}/list/1"])
    assert (len(list(run)), run.outcome.complete) == (50, True)


def test_the_users_own_limit_is_complete(serve):
    site = serve(pages(heading="50 results", pager=True))
    for limit in ("max_pages", "pages_each"):
        outcome = ran(site, **{limit: 2}).outcome
        assert (outcome.complete, outcome.page_limit, outcome.notes) == (True, 2, ("20 of 50 rows.",))


def test_a_limit_that_leaves_starts_out_is_told(serve):
    site, rules = serve(pages()), wrapper(next=None)
    assert [ran(site, "/list/[1-5]", rules, max_pages=n).outcome.page_limit for n in (4, 5)] == [4, None]


@pytest.mark.parametrize("beyond", [None, Reply("", 400)])
def test_only_the_first_rows_can_be_accepted_in_the_wrapper(serve, beyond):
    last = page(2, 2, heading="900 results", following=beyond and "/list/3")
    site = serve({"/list/1": page(1, heading="900 results"), "/list/2": last, "/list/3": beyond})
    assert not ran(site).outcome.complete
    accepted = ran(site, rules=wrapper(options={"accept_first": 20})).outcome
    assert (accepted.complete, accepted.notes) == (True, ("20 of 900 rows.",))
    assert not ran(site, accept_first=30).outcome.complete


def test_a_wrapper_without_paging_is_complete_and_mentions_the_total(serve):
    site, rules = serve(pages(heading="50 results", pager=True)), wrapper(TITLE, next=None)
    outcome = ran(site, rules=rules).outcome
    assert outcome.complete and "50 rows" in outcome.notes[0]
    assert str(ran(site, "/list/[1-5]", rules).outcome) == "Complete."


def test_saved_pages_are_complete_as_they_are(tmp_path):
    (tmp_path / "1.html").write_text(page(1, heading="50 results", pager=True))
    run = studio.run(wrapper(), tmp_path)
    assert (len(list(run)), run.outcome.complete) == (10, True)


@pytest.mark.parametrize(("total", "limit", "complete"), [(50, None, True), (80, None, False), (80, 1, True)])
def test_a_clue_that_follows_the_pager_is_paging_too(serve, total, limit, complete):
    site = serve(pages(heading=f"{total} results", pager=True))
    site.pages["/"] = site.pages["/list/1"]
    run = ran(site, "/", wrapper(next=None, clues=[{"kind": "pattern", "prefix": "/list/"}]), pages_each=limit)
    assert (run.numbers, run.outcome.complete) == (up_to(10 if limit else 50), complete)


def test_a_row_that_holds_none_of_the_values_may_be_one_that_the_site_counts(serve):
    served = pages(2, heading="20 results")
    served["/list/2"] = served["/list/2"].replace('<a href="/item/15">Item 15</a>', "")
    outcome = ran(serve(served), rules=wrapper(TITLE)).outcome
    assert (outcome.complete, outcome.notes) == (True, ("19 of 20 rows.",))
