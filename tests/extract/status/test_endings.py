"""False ends of a list: a cut page, a next link for scripts, and the parser's depth limit."""

import pytest

from studio.errors import PageError
from studio.extract import ends_properly, extract, needs_script, stops_mid_list
from studio.model import Property, Wrapper
from studio.page import Page

ROWS = Wrapper(buckets=(Property(name="row", css=".row", many=True, children=(Property(name="title", css="b"),)),))
TOP = "<html><body><h1>Books</h1><ul><li class=row><b>One</b></li>"
LIST = TOP + "<li class=row><b>Two</b> $12.50</li>"
WHOLE = LIST + "</ul><a href=2>Next</a></BODY></html>\n<!-- served in 3 ms -->"


@pytest.mark.parametrize("content", [WHOLE, WHOLE.encode(), WHOLE.encode("utf-16")])
def test_a_whole_page_ends_properly(content):
    assert ends_properly(Page(content))
    assert not stops_mid_list(Page(content), ROWS)


def test_a_page_cut_anywhere_in_its_list_stops_mid_list():
    for length in range(len(TOP), len(LIST) + 1):
        page = Page(WHOLE[:length])
        assert stops_mid_list(page, ROWS) and not ends_properly(page), WHOLE[:length]


@pytest.mark.parametrize("ending", ["</ul>", "</ul></div>\n", "</ul><a href=2>Next</a>"])
def test_a_page_with_no_end_tags_may_have_a_whole_list(ending):
    assert not stops_mid_list(Page(LIST + ending), ROWS)


@pytest.mark.parametrize(
    ("html", "wanted"),
    [
        ("<a id=on href=\"javascript:__doPostBack('grid','Page$2')\">Next</a>", True),
        ("<a id=on href='#' onclick='more()'>Next</a>", True),
        ("<button><span id=on>Next</span></button>", True),
        ("<span id=on data-page=2>Next</span>", True),
        ("<a id=on href=/2 onclick='count()'>Next</a>", False),
        ("<li class='page-item disabled'><a id=on href='#'>Next</a></li>", False),
        ("<button id=on disabled>Next</button>", False),
        ("<button id=on style='display: none'>Next</button>", False),
        ("<a id=on>Next</a>", False),
    ],
)
def test_which_next_controls_need_a_script(html, wanted):
    assert needs_script(Page(html).document.select_one("#on")) is wanted


@pytest.mark.parametrize("before", [0, 1, 255, 700])
@pytest.mark.parametrize("count", [400, 508, 513, 1000])
def test_rows_lost_at_the_depth_limit_are_flagged(before, count):
    result = extract(ROWS, Page("<br>" * before + "<div class=row><b>Title</b>" * count))
    assert result.too_deep is (len(result.records) < count)
    assert result.too_deep is (count > 512)


def test_a_page_of_nothing_but_nesting_is_refused():
    with pytest.raises(PageError, match="nested deeper than the limit of 512"):
        extract(ROWS, Page("<div>" * 100_000))
