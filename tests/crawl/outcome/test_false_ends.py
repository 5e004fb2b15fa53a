import pytest

import studio
from studio.crawl import Cause
from studio.model.stop_reason import StopReason
from tests.crawl.outcome.lists import page, pages, ran, up_to
from tests.crawl.site import DETAIL, PRICE, TITLE, redirect, wrapper

LOGIN = "<title>Sign in</title><h1>Sign in</h1><form><input name=user><input type=password></form>"
ERROR = '<h1>Shop</h1><div class="alert">Your session has expired.</div><ul class="items"></ul></body></html>'
FAULTS = {
    "cut in a record": (page(3).partition("25.50")[0], 24, Cause.LOST_ROWS),
    "cut before the pager": (page(3).partition("<nav")[0], 30, Cause.LOST_ROWS),
    "an error beside an empty list": (ERROR, 20, Cause.UNREAD_PAGES),
    "back to the first page": (redirect("/list/1"), 20, Cause.BROKEN_LIST),
    "back to a front with other rows": (redirect("/"), 20, Cause.BROKEN_LIST),
    "a script for a link": (page(3, following="javascript:go(4)"), 30, Cause.BROKEN_LIST),
    "a pager that is gone": (page(3, 3), 30, Cause.FEWER_THAN_STATED),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_false_end_is_incomplete_and_resuming_mends_it(serve, fault):
    third, given, cause = FAULTS[fault]
    whole = pages(pager=cause is Cause.FEWER_THAN_STATED)
    site = serve(whole | {"/list/3": third, "/": page(1, 1, rows=[901, 902, 903])})
    for resume in (False, True):
        run = ran(site, resume=resume)
        assert (run.numbers, run.outcome.causes) == (up_to(given), {cause})
    site.pages, site.hits = whole, []
    run = ran(site, resume=True)
    assert (run.numbers, run.outcome.complete) == (up_to(50), True)
    assert "/list/1" not in site.paths


@pytest.mark.parametrize("cut", [1, 2])
def test_a_cut_page_of_a_range_loses_only_its_last_record(serve, cut):
    site = serve(pages(3) | {f"/list/{cut}": page(cut).partition("0.50")[0]})
    run = ran(site, "/list/[1-3]", wrapper(TITLE, PRICE, next=None))
    assert (run.numbers, run.outcome.causes) == ([n for n in up_to(30) if n != cut * 10], {Cause.LOST_ROWS})


def test_a_cut_page_is_known_on_a_site_that_writes_no_end_tags(serve):
    unclosed = {path: text.partition("</body>")[0] for path, text in pages().items()}
    run = ran(serve(unclosed | {"/list/3": page(3).partition("25.50")[0]}))
    assert (run.numbers, run.outcome.causes) == (up_to(24), {Cause.LOST_ROWS})


TRUE_ENDS = {
    "no end tags anywhere": {path: text.partition("</body>")[0] for path, text in pages().items()},
    "no end tags, and nothing after the last list": {
        path: text.partition("<nav" if path == "/list/5" else "</body>")[0] for path, text in pages().items()
    },
    "a dummy link": pages() | {"/list/5": page(5, following="javascript:void(0)")},
    "an anchor": pages() | {"/list/5": page(5, following="#")},
    "sent back to the last page": pages() | {"/list/5": page(5, following="/list/6"), "/list/6": redirect("/list/5")},
    "sent to the front once the total is met": pages(heading="50 results")
    | {"/list/5": page(5, following="/list/6", heading="50 results"), "/list/6": redirect("/list/1")},
    "a redirect to the same page's own address": pages() | {"/list/3": redirect("/list/3/"), "/list/3/": page(3)},
}


@pytest.mark.parametrize("end", TRUE_ENDS)
def test_a_true_end_raises_no_alarm(serve, end):
    run = ran(serve(TRUE_ENDS[end]))
    assert (run.numbers, run.outcome.reasons) == (up_to(50), ())


def test_a_first_page_whose_next_link_is_a_script_is_no_end(serve):
    run = ran(serve({"/list/1": page(1, following="#")}))
    assert (list(run.tally.ends), run.outcome.complete) == ([StopReason.SCRIPTED_LINK], False)
    assert ran(serve({"/list/1": page(1, following="#", heading="10 results")})).outcome.complete


def test_rows_beyond_the_parsers_depth_make_a_saved_page_incomplete(tmp_path):
    (tmp_path / "1.html").write_text("".join(f"<div class=row><h3>Item {n}</h3>" for n in range(1000)))
    bucket = {"name": "row", "css": "div.row", "many": True, "children": [{"name": "title", "css": "h3"}]}
    run = studio.run(wrapper(buckets=[bucket]), tmp_path)
    with pytest.warns(UserWarning, match="deeper"):
        list(run)
    assert run.outcome.causes == {Cause.LOST_ROWS}


def with_details(serve, odd):
    details = {f"/item/{n}": f'<html><body><h1>Item</h1><p id="about">About {n}</p></body></html>' for n in up_to(10)}
    site = serve(pages(1) | details | {"/item/7": odd})
    return site, wrapper(TITLE, DETAIL | {"follow": [{"name": "about", "css": "#about, h1:not(:has(+ *)), form"}]})


@pytest.mark.parametrize("odd", [LOGIN, '<html><body><h1>Item</h1><p id="about">Abo'])
def test_a_login_page_or_a_cut_page_is_no_detail_page(serve, odd):
    site, rules = with_details(serve, odd)
    run = ran(site, rules=rules)
    assert ([record["about"] for record in run.records[5:8]], run.outcome.complete) == (
        ["About 6", None, "About 8"],
        False,
    )


def test_a_detail_page_whose_one_value_is_empty_is_fine(serve):
    site, rules = with_details(serve, '<html><body><h1>Item</h1><p id="about"></p></body></html>')
    run = ran(site, rules=rules)
    assert (run.records[6]["about"], run.outcome.complete) == (None, True)


MENU = '<h1>Shelves</h1><div><a href="/list/1">Sea</a> <a href="/list/9">Night</a></div>'


def test_a_hub_whose_links_were_followed_is_fine(serve):
    site = serve(pages(2) | {"/": MENU, "/list/9": page(9, 9)})
    run = ran(site, "/", wrapper(clues=[{"kind": "pattern", "prefix": "/list/"}]))
    assert (len(run.records), run.outcome.complete) == (30, True)


def test_a_menu_on_every_page_does_not_make_unread_lists_hubs(serve):
    site = serve({"/": MENU, "/list/1": MENU + "<table><tr><td>Item 1</table>", "/list/9": page(9, 9)})
    assert ran(site, "/", wrapper(clues=[{"kind": "pattern", "prefix": "/list/"}])).tally.failed == 1


@pytest.mark.parametrize(
    ("control", "complete"),
    [
        ("""<a href="javascript:__doPostBack('grid','Page$2')">Next</a>""", False),
        ('<div class="pager"><button>Weiter</button></div>', False),
        ('<div class="pager"><b>1</b> <a href="javascript:go(2)">2</a> <a href="javascript:go(3)">3</a></div>', False),
        ('<div class="pager"><button disabled>Next</button></div>', True),
        ('<div class="carousel"><button class="next">Next</button></div>', True),
    ],
)
def test_finding_the_next_link_also_finds_a_scripted_one(serve, control, complete):
    site = serve({"/list/1": page(1, 1).replace("</body>", f"{control}</body>")})
    assert ran(site, rules=wrapper(next={"kind": "auto"})).outcome.complete is complete


@pytest.mark.parametrize(
    ("last", "heading", "complete"),
    [(3, "30 results", True), (3, "40 results", False), (3, "", False), (1, "10 results", False)],
)
def test_a_dead_next_link_is_an_end_only_after_all_the_rows_that_the_site_states(serve, last, heading, complete):
    site = serve({f"/list/{number}": page(number, 9, heading=heading) for number in range(1, last + 1)})
    run = ran(site)
    assert (run.numbers, run.outcome.complete) == (up_to(10 * last), complete)


def test_a_first_page_that_stops_in_a_row_is_cut_without_any_fellow(serve):
    run = ran(serve({"/list/1": page(1).partition("05.50")[0]}))
    assert (run.numbers, run.outcome.causes) == (up_to(4), {Cause.LOST_ROWS})


@pytest.mark.parametrize("row_end", ["</li>", ""])
def test_a_lone_page_that_only_leaves_its_list_open_is_whole(serve, row_end):
    run = ran(serve({"/list/1": page(1, 1).partition("</ul>")[0].replace("</li>", row_end)}))
    assert (run.numbers, run.outcome.complete) == (up_to(10), True)


def test_a_total_that_falls_is_not_called_met(serve):
    second = page(2, 2, rows=range(12, 21), heading="19 results")
    outcome = ran(serve({"/list/1": page(1, 2, heading="20 results"), "/list/2": second})).outcome
    assert outcome.causes == {Cause.LIST_SHIFTED}
    assert "fell by 1 row" in str(outcome) and "19 of 19" not in str(outcome)
