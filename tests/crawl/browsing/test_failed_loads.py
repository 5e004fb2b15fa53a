"""A request for more records that fails is no end of the list."""

import json

import pytest

from studio.crawl.browsing.loads import Loads, error_in
from studio.crawl.browsing.rows import LiveRow
from studio.fetch import DataRequest, FetchError, status_error
from studio.model.sequence import Paging
from studio.model.stop_reason import StopReason
from tests.crawl.browsing.sites import LIST
from tests.crawl.browsing.wrappers import causes, records, reports, tools

PAGINGS = {
    "/more": Paging(do="more", css="#more", seconds=0.4),
    "/next": Paging(do="next", css="#on", seconds=0.4),
    "/scroll": Paging(do="scroll", seconds=0.4),
}
API = "https://shop.example/api/items?page="


def failing_page(number, answer):
    return lambda path, query: answer if path == "/items" and query["page"] == str(number) else None


@pytest.mark.parametrize(
    ("path", "answer", "cause"),
    [
        ("/more", {"error": "slow down"}, "slow down"),
        ("/more", 404, "404"),
        ("/next", "hang up", "connection failed"),
        ("/scroll", 503, "503"),
    ],
)
def test_the_list_keeps_its_batches_and_says_that_it_broke_off(site, pool, path, answer, cause):
    site.hook = failing_page(3, answer)
    found = reports(tools(site.url + path, paging=PAGINGS[path]), pool, retries=0)
    assert [record for report in found for record in report.records] == site.items[:20]
    assert found[-1].end is StopReason.LOAD_FAILED
    assert cause in causes(found)


def test_a_passing_error_is_mended_by_another_try(site, pool):
    answers = [{"error": "slow down"}]
    site.hook = lambda path, query: answers.pop() if answers and query.get("page") == "2" else None
    assert records(tools(site.url + "/more", paging=PAGINGS["/more"]), pool) == site.items


def test_a_failing_tracker_is_no_alarm(site, pool):
    site.pages["/more"] += "<script>more.addEventListener('click', () => fetch('/track/' + page + 'x'))</script>"
    assert records(tools(site.url + "/more", paging=PAGINGS["/more"]), pool) == site.items


def test_a_list_whose_first_request_reports_an_error_is_not_empty(site, pool):
    site.pages["/first"] = LIST + "<script>batch(1).then(show)</script>"
    site.hook = failing_page(1, {"error": "index offline"})
    assert "index offline" in causes(reports(tools(site.url + "/first", css="#list > li"), pool, retries=0))


def batch(page, size=10):
    names = [f"Tool {page}x{number}" for number in range(size)]
    return [DataRequest(f"{API}{page}", b"", None, True, json.dumps(names))], [
        LiveRow({"name": name}) for name in names
    ]


def failed(url, status=500, answer=""):
    return DataRequest(url, b"", status_error(status), True, answer)


def error_after(*tries):
    loads = Loads()
    for requests, rows in tries:
        loads.note(requests, rows)
    return loads.error(has_ended=True)


EMPTY = DataRequest(f"{API}4", b"", None, True, "[]")


def test_a_batch_that_was_skipped_is_missed_though_the_list_goes_on():
    requests, rows = batch(3)
    assert error_after(batch(1), ([failed(f"{API}2"), *requests], rows), ([EMPTY], [])).status == 500


def test_a_request_that_the_page_repeats_with_success_is_no_fault():
    requests, rows = batch(2)
    assert error_after(batch(1), ([failed(f"{API}2"), *requests], rows), ([EMPTY], [])) is None


def test_an_endpoint_that_recovered_once_can_still_fail():
    requests, rows = batch(2)
    assert error_after(batch(1), ([failed(f"{API}2"), *requests], rows), ([failed(f"{API}3")], [])).status == 500


def test_a_request_that_is_never_answered_is_a_fault():
    assert isinstance(error_after(batch(1), ([DataRequest(f"{API}2", b"")], [])), FetchError)


@pytest.mark.parametrize(
    ("size", "last", "is_fault"),
    [
        (10, failed(f"{API}3", 404), True),
        (4, failed(f"{API}3", 404), False),
        (4, failed(f"{API}3", 500), True),
        (10, failed(f"{API}3", 404, '{"detail": "Invalid page."}'), False),
        (10, failed("https://tracker.example/hit"), False),
        (10, failed("https://shop.example/api/after/x7Gq"), True),
    ],
)
def test_a_refusal_is_an_end_only_where_something_else_shows_it(size, last, is_fault):
    assert bool(error_after(batch(1), batch(2, size), ([last], []))) is is_fault


@pytest.mark.parametrize(
    "answer",
    [
        '{"errors": [{"message": "Timeout"}], "data": null}',
        '{"Success": false}',
        '{"status": "error"}',
        '{"code": 429}',
        '{"items": [{"name": "To',
        "<title>Sign in</title><form><input type=password></form>",
        "Too many requests",
    ],
)
def test_errors_that_come_with_status_200(answer):
    assert error_in(answer).retryable


@pytest.mark.parametrize(
    "answer",
    ["", "0", "[]", '{"items": [], "error": null}', '{"code": 200, "errors": []}', '{"error": "No more posts"}'],
)
def test_answers_that_only_say_that_there_is_no_more(answer):
    assert error_in(answer) is None
