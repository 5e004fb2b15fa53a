import pytest

from studio.extract import extract
from studio.extract.articles import article_text
from studio.model import Property, Wrapper
from studio.page import Page

FIRST = "Oakford is a town on the river, and it holds a market each week of the year."
SECOND = "Its history tells of trade, of flood and of fire, and of the people who stayed."
MENU = (
    '<nav><a href="/">Home</a></nav><div id="side"><ul><li><a href="/a">Towns</a><li><a href="/b">Rivers</a></ul></div>'
)
COMMENT = "<p>I lived there for years, and I must say, with all respect, that this is wrong, wholly and truly.</p>"


def article(html, **rule):
    wrapper = Wrapper(buckets=(Property(name="page", children=(Property(name="text", block="article", **rule),)),))
    return [record["text"] for record in extract(wrapper, Page(html)).records]


@pytest.mark.parametrize(
    "body",
    [
        f"<article><h1>Oakford</h1><p>{FIRST}</p><p>{SECOND}</p></article>",
        f'<div><table class="infobox"><tr><th>County<td>Kent</table><p>{FIRST}</p><p>{SECOND}</p></div>',
        f'<div><p>{FIRST}</p><div class="share-bar">Share this</div><p hidden>No</p><p>{SECOND}</p></div>',
        f"<div><p>{FIRST}</p><figure><img src=a.png><figcaption>A mill</figcaption></figure><p>{SECOND}</p></div>",
        f"<div><div><p>{FIRST}</p></div><div><div><p>{SECOND}</p></div></div></div>",
        f"<div>{FIRST}<br>\n<br>{SECOND}</div>",
        f'<main><div><p>{FIRST}</p><p>{SECOND}</p></div><div id="comments">{COMMENT * 4}</div></main>',
        f'<div class="has-sidebar"><p>{FIRST}</p><p>{SECOND}</p></div>',
    ],
)
def test_the_main_text_keeps_its_paragraphs_and_nothing_else(body):
    assert article(f"{MENU}{body}<footer>All rights reserved</footer>") == [f"{FIRST}\n\n{SECOND}"]


def test_subheadings_and_lists_stay_on_their_own_lines():
    heading = '<h2><span id="Related">Related trades</span><span class="mw-editsection">[edit]</span></h2>'
    html = f"<div><p>{FIRST}</p>{heading}<ul><li>Wool<li>Salt</ul><p>{SECOND}</p></div>"
    assert article(html) == [f"{FIRST}\n\nRelated trades\n\nWool\nSalt\n\n{SECOND}"]


def test_a_rule_keeps_the_reader_inside_its_node():
    html = f'<div><p>{FIRST}</p><p>{SECOND}</p></div><div class="note"><p>Short.</p><p>Two.</p></div>'
    assert article(html, css=".note") == ["Short.\n\nTwo."]


@pytest.mark.parametrize(
    ("under_title", "kept"),
    [("<time>3 May</time>", ""), ("<p><time>3 May</time></p>", ""), ("<p>On <time>3 May</time>.</p>", "On 3 May.\n\n")],
)
def test_the_date_under_the_title_is_no_text_unless_it_is_in_a_sentence(under_title, kept):
    story = "The bridge was opened again after many weeks, and it is now busier than ever."
    page = Page(f"<main><h1>Bridge</h1>{under_title}<p>{story}</p><p>{story}</p></main>")
    assert article_text(page.document) == f"{kept}{story}\n\n{story}"


@pytest.mark.parametrize(("heading", "kept"), [("Oakford", ""), ("History", "History\n\n")])
def test_a_title_of_second_rank_and_its_byline_are_no_text(heading, kept):
    post = f"<div><h2>{heading}</h2><p class=post-meta>Written by Ann</p><p>{FIRST}</p><p>{SECOND}</p></div>"
    page = Page(f"<title>Oakford — Notes</title><h1>Notes</h1>{post}")
    assert article_text(page.document) == f"{kept}{FIRST}\n\n{SECOND}"
