import itertools
from dataclasses import replace

import pytest

import studio
from studio.crawl import Cause
from studio.model import Clue, from_json
from tests.crawl.site import Reply, in_turn, redirect
from tests.scripted.shop import at, data, lamps

pytestmark = pytest.mark.filterwarnings("ignore::studio.api.running.RunWarning")
ROWS = lamps()
TITLES = [lamp["title"] for lamp in ROWS]
PAGING = {"counters": [{"field": "query/offset", "first": 0, "step": 5}], "size": 5, "total": {"xpath": "json/total"}}
CSRF = {"field": "header/X-Token", "css": "meta", "attribute": "content"}


def wrapper(site, **request):
    bucket = {
        "name": "lamp",
        "xpath": "json/rows/item",
        "many": True,
        "children": [{"name": "title", "xpath": "title"}],
    }
    request = {"url": "/api?offset=0", "paging": PAGING} | request
    return from_json({"format": 2, "start": [site.url + "/"], "request": request, "buckets": [bucket]})


def api(hit, total=23):
    return data({"total": total, "rows": at(ROWS, hit.query["offset"])})


def ran(rules, **options):
    run = studio.run(rules, retries=0, **options)
    return [record["title"] for record in run], run.outcome


def test_asks_for_each_page_once_and_none_beyond_the_total(serve):
    site = serve({"/": "", "/api": api})
    titles, outcome = ran(wrapper(site))
    assert (titles, str(outcome)) == (TITLES, "Complete. 23 of 23 rows.")
    assert sorted(site.paths) == sorted(["/", *(f"/api?offset={offset}" for offset in range(0, 23, 5))])


def test_keeps_to_the_limit_of_pages(serve):
    site = serve({"/": "", "/api": api})
    titles, outcome = ran(wrapper(site), max_pages=3)
    assert (titles, outcome.page_limit, len(site.paths)) == (TITLES[:15], 3, 4)


def test_fewer_rows_than_the_data_states_is_incomplete(serve):
    titles, outcome = ran(wrapper(serve({"/": "", "/api": lambda hit: api(hit, total=90)})))
    assert (titles, outcome.causes) == (TITLES, {Cause.FEWER_THAN_STATED})


@pytest.mark.parametrize(
    "reply",
    [
        Reply("", 404),
        data({"error": "slow down"}),
        data({"message": "Quota exceeded"}),
        data({"lamps": ROWS}),
        data({"lamps": ROWS[:1]}),
        Reply('{"rows": [{"ti'),
    ],
)
@pytest.mark.parametrize("total", [PAGING["total"], None])
def test_a_page_that_fails_or_changes_shape_is_no_end(serve, reply, total):
    site = serve({"/": "", "/api": api, "/api?offset=10": reply})
    titles, outcome = ran(wrapper(site, paging=PAGING | {"total": total}))
    assert titles == TITLES[:10] and Cause.UNREAD_PAGES in outcome.causes


def test_a_short_page_in_the_middle_is_no_end(serve):
    site = serve({"/": "", "/api": api, "/api?offset=5": data({"rows": ROWS[5:9]})})
    assert ran(wrapper(site, paging=PAGING | {"total": None}))[0] == TITLES[:9] + TITLES[10:]


def test_more_without_a_cursor_is_incomplete(serve):
    site = serve({"/": "", "/api": data({"rows": ROWS[:5], "more": True})})
    paging = {"cursors": [{"field": "query/after", "xpath": "json/cursor"}], "more": {"xpath": "json/more"}}
    assert ran(wrapper(site, paging=paging))[1].causes == {Cause.BROKEN_LIST}


def with_tokens(serve, lasts):
    """A site whose page hands out a new token each time, which is good for so many requests."""
    uses, numbers = {}, itertools.count()

    def front(hit):
        uses[token := f"token{next(numbers)}"] = lasts
        return f"<meta content={token}>"

    def guarded(hit):
        uses[hit.headers["X-Token"]] = left = uses.get(hit.headers["X-Token"], 0) - 1
        return api(hit) if left >= 0 else Reply("", 403)

    return serve({"/": front, "/api": guarded}), uses


def test_reads_the_page_again_when_its_token_expires(serve):
    site, _ = with_tokens(serve, lasts=2)
    assert ran(wrapper(site, tokens=[CSRF]), concurrency=1)[0] == TITLES


def test_resumes_with_a_fresh_token_and_stores_none(serve, studio_home):
    site, uses = with_tokens(serve, lasts=99)
    site.pages["/api?offset=10"] = in_turn(Reply("", 500), site.pages["/api"])
    assert ran(wrapper(site, tokens=[CSRF]))[0] == TITLES[:10]
    assert not any(b"token0" in path.read_bytes() for path in studio_home.rglob("*") if path.is_file())
    uses.clear()
    titles, outcome = ran(wrapper(site, tokens=[CSRF]), resume=True)
    assert titles == TITLES and outcome.complete and site.paths.count("/api?offset=0") == 1


@pytest.mark.parametrize("how", ["redirect", "next address"])
def test_tokens_go_to_no_other_origin(serve, how):
    other = serve({"/api": api})
    away = f"{other.url}/api?offset=5"
    reply = redirect(away, 307) if how == "redirect" else data({"rows": ROWS[:5], "next": away})
    site = serve({"/": "<meta content=x>", "/api": reply})
    rules = wrapper(site, tokens=[CSRF], paging={"cursors": [{"field": "url", "xpath": "json/next"}]})
    assert not ran(rules)[1].complete and other.paths == []


def test_obeys_robots_txt(serve):
    site = serve({"/": "", "/api": api, "/robots.txt": "User-agent: *\nDisallow: /api"})
    assert "robots.txt" in ran(wrapper(site))[1].missing and site.paths == ["/"]


def test_sends_no_request_that_writes(serve):
    site = serve({"/": ""})
    assert "change something" in ran(wrapper(site, url="/cart/add", body="id=1"))[1].missing and site.paths == ["/"]


@pytest.mark.parametrize(
    "control",
    [
        """<a href="javascript:__doPostBack('grid','Page${next}')">...</a>""",
        """<a href='javascript:WebForm_DoPostBackWithOptions(new WebForm_PostBackOptions("pager$n", "", true))'>Next</a>""",
        "<input type=submit name=forward value=Next>",
    ],
)
def test_turns_pages_by_postback(serve, control):
    def grid(hit):
        is_event = hit.form.get("__EVENTTARGET") or hit.form.get("forward")
        number = int(hit.form["__VIEWSTATE"]) + 1 if is_event and "search" not in hit.form else 1
        rows = "".join(f"<li>{lamp['title']}" for lamp in at(ROWS, 5 * number - 5))
        pager = control.replace("{next}", str(number + 1)) if number < 5 else ""
        state = f"<input type=hidden name=__VIEWSTATE value={number}><input type=submit name=search>"
        return f"<form method=post>{state}<ul>{rows}</ul>{pager}</form>"

    bucket = {"name": "lamp", "css": "li", "many": True, "children": [{"name": "title", "xpath": "."}]}
    rules = {
        "format": 2,
        "start": [serve({"/": grid}).url],
        "request": {"paging": {"postback": {}}},
        "buckets": [bucket],
    }
    titles, outcome = ran(from_json(rules))
    assert titles == TITLES and outcome.complete


@pytest.mark.parametrize("name", ["Host", "Content-Length", "Authorization", "Cookie", "X-Api-Key"])
def test_a_wrapper_holds_no_credential_and_no_header_of_the_connection(serve, name):
    with pytest.raises(studio.StudioError, match=name):
        wrapper(serve(), headers=[{"name": name, "value": "x"}])


def test_a_second_run_gets_the_link_header_that_a_304_would_lack(serve):
    def tagged(hit):
        if hit.headers.get("If-None-Match"):
            return Reply("", 304)
        following = int(hit.query["offset"]) + 5
        link = {"Link": f'</api?offset={following}>; rel="next"'} if following < len(ROWS) else {}
        return Reply(api(hit).body, 200, {"ETag": '"one"', **link})

    rules = wrapper(serve({"/": "", "/api": tagged}), paging={"cursors": [{"field": "url", "header": "Link"}]})
    assert [ran(rules)[0] for _ in range(2)] == [TITLES, TITLES]


def test_data_that_ends_with_its_list_is_not_cut(serve):
    first, second = ({"rows": ROWS[at : at + 5], "next": f"/{at + 5}"} for at in (0, 5))
    site = serve({"/": data(first), "/5": data(second), "/10": data({"rows": ROWS[10:12]})})
    titles, outcome = ran(replace(wrapper(site), request=None, next=Clue(xpath="json/next")))
    assert (titles, outcome.complete) == (TITLES[:12], True)


def test_a_secret_does_not_follow_the_page_to_another_host(serve, monkeypatch):
    monkeypatch.setattr("studio.fetch.secrets.LocalSecrets.get", lambda *_: "hunter22")  # As a server's, for any host.
    other = serve({"/": "", "/api": api})
    site = serve({"/": redirect(other.url.replace("127.0.0.1", "localhost") + "/")})
    titles, outcome = ran(wrapper(site, tokens=[{"field": "header/X-Key", "secret": "key"}]))
    assert (titles, other.paths) == ([], ["/"])
    assert "may not get the request's secret" in outcome.missing


@pytest.mark.parametrize("last", [{"message": "No more lamps"}, {"msg": "OK"}, {"message": "Fetched", "rows": []}])
def test_a_harmless_message_after_a_full_page_is_the_end(serve, last):
    site = serve({"/": "", "/api": api, "/api?offset=10": data(last)})
    titles, outcome = ran(wrapper(site, paging=PAGING | {"total": None}))
    assert (titles, outcome.complete) == (TITLES[:10], True)
