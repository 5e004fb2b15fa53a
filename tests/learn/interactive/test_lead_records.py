"""A list's first record that stands before it in other markup."""

import pytest

from tests.learn.interactive.sessions import Session

POSTS = [("Frost on the pass", "Ann"), ("Rain at the mill", "Bo"), ("Fog in the port", "Cy"), ("Sun at last", "Di")]


def facts(author):
    return f'<footer class=info><abbr class=published>3 May 2026</abbr> By <a class=author href="/by">{author}</a></footer>'


def blog(address="/thaw", name="featured", lead=None):
    items = "".join(
        f'<li><article class=entry><header><h2><a href="/{author}" rel=bookmark>{title}</a></h2></header>'
        f"<div class=content>{facts(author)}<p>About {title}.</p></div></article>"
        for title, author in POSTS
    )
    return f"""<h1><a href="/">Notes</a></h1>
    <aside id={name}><article><h2 class=headline><a href="{address}">Thaw in the hills</a></h2>
    {lead or facts("Ed")}<p>It thaws.</p></article></aside>
    <section><h2>Other articles</h2><ol id=posts>{items}</ol></section>"""


@pytest.mark.parametrize("clicked", ["aside", "li"])
def test_the_lead_is_a_row_whichever_is_clicked(clicked):
    session = Session(blog()).pick(f"{clicked} h2 a", f"{clicked} .author")
    assert [tuple(record.values()) for record in session.records] == [("Thaw in the hills", "Ed"), *POSTS]


@pytest.mark.parametrize(
    "other",
    [{"address": "/Bo"}, {"address": "/"}, {"name": "trending"}, {"lead": "<b class=offer>Subscribe</b>"}],
    ids=["a copy of a row", "the page itself", "a side box", "another kind"],
)
def test_what_only_stands_before_the_list_is_no_row(other):
    assert Session(blog(**other)).pick("li h2 a").values == [title for title, _ in POSTS]
    assert Session(blog(**other)).pick("aside h2 a").values == ["Thaw in the hills"]
