"""The main text of a page or a node, without what stands around and between its paragraphs."""

import re

from studio.page import BLOCKS, Element, Node, adjacent, left_out, text_without, tidy

_ASIDES = (
    "nav, aside, footer, button, select, textarea, dialog, figure:has(img, video, picture, svg), h1, "
    "[role=navigation], [role=complementary], [role=contentinfo], [role=banner], [role=search], [role=dialog]"
)
_ASIDE_NAME = re.compile(
    r"(?:^|[\s_-])(?:ads?|advert\w*|banner|breadcrumbs?|byline|comments?|consent|cookies?|edit-?section|footer|"
    r"headerlink|infobox|menu|meta|nav\w*|newsletter|pager|pagination|promo\w*|related|share|sharing|sidebar|social|"
    r"sponsor\w*|subscribe|tags|toc)(?:$|[\s_-])",
    re.IGNORECASE,
)
_TITLE_GAP = re.compile(r" [-|–—·»] ")
_LINK_HOLDERS = frozenset({"div", "section", "ul", "ol", "table", "header"})
_MOST_LINKED = 0.7  # The share of a block's text in links, from which it is a menu.
_MOST_OF_TEXT = 0.5  # An element with this share of the prose is the article, whatever it is called.
_LEAST_PARAGRAPH = 40  # Characters.
_LEVELS = 3  # Above the densest element, on which further parts of the article are sought.
_MARK = "\0"  # No parsed text holds it.
_INLINE_EDGES = {"br": "\n", "td": " ", "th": " ", "tr": "\n", "li": "\n", "dt": "\n", "dd": "\n"}


def article_text(node: Node) -> str | None:
    """Return the main text inside the node, with a blank line between paragraphs; None where there is none.

    Subheadings, lists, quotations and tables are kept. The title, its date, menus, boxes and captions are not.

        <article><h1>Oakford</h1><table class="infobox">…</table><p>A town.</p>
        <h2>History <span class="edit-section">edit</span></h2><p>It is old.</p>
        <ul><li><a>Share</a></ul></article>           gives "A town.", "History" and "It is old."
    """
    body = article_body(node)
    omitted = {*left_out(body), *_asides(body)}
    written = text_without(body, omitted, lines=True, edge=_edge)
    paragraphs = (tidy(paragraph, lines=True) for paragraph in written.split(_MARK))
    return "\n\n".join(filter(None, paragraphs)) or None


def article_body(node: Node) -> Node:
    """Return the element that holds the node's main text: the densest, or the one above it that holds further parts."""
    densest = node.main_content()
    if densest is None or not any(above == node for above in densest.ancestors):
        return node if isinstance(node, Element) else node.select_one("main") or node.select_one("body") or node
    body: Node = densest
    for _, above in zip(range(_LEVELS), densest.ancestors, strict=False):
        if body == node or (isinstance(body, Element) and body.matches("article, main, [itemprop=articleBody]")):
            break
        if not isinstance(above, Element) or above.tag in ("body", "html"):
            break
        if _prose_length(above, _asides(above)) > _prose_length(body, _asides(body)):
            body = above
    return body


def _asides(body: Node) -> set[Node]:
    """Return the elements inside the body that are no part of its text."""
    most = _MOST_OF_TEXT * _prose_length(body, set())
    suspects = {*body.select(_ASIDES), *filter(_is_named_aside, body.select("[class], [id]"))}
    suspects.update(filter(_is_menu, body.select(", ".join(_LINK_HOLDERS))))
    suspects.update(filter(_is_dateline, body.select("h1 + time, h1 + * > time")))
    suspects.update(filter(_is_page_title, body.select("h2")[:1]))
    return {one for one in suspects if _is_beside_text(one) or _prose_length(one, set()) <= most}


def _is_page_title(heading: Element) -> bool:
    """Whether the heading is a whole part of the page's title, as where the `h1` is the site's name."""
    *_, root = heading.ancestors
    title = root.select_one("title")
    return title is not None and tidy(heading.text) in _TITLE_GAP.split(tidy(title.text))


def _is_dateline(time: Element) -> bool:
    """Whether the date under the title stands alone, and is no part of a sentence."""
    holder = time.parent
    if holder is None or tidy(holder.text) == tidy(time.text):
        return True
    following = adjacent(time.next_siblings)
    return adjacent(time.previous_siblings) is not None and following is not None and following.tag in BLOCKS


def _is_beside_text(element: Element) -> bool:
    """Whether it is a thread of comments, which may well be longer than the article."""
    return element.matches("#comments, .comments, nav, aside")


def _is_named_aside(element: Element) -> bool:
    """The id of a heading or its section is made of the heading's words, and so says nothing."""
    if element.matches("pre *, code *"):  # <span class="comment"> is part of the listing.
        return False
    is_titled = element.matches("section, h2, h3, h4, :is(h2, h3, h4) > span")
    names = f"{element.attr('class') or ''} {'' if is_titled else element.attr('id') or ''}"
    return _ASIDE_NAME.search(names) is not None


def _is_menu(element: Element) -> bool:
    linked = sum(len(tidy(link.text)) for link in element.select("a[href]"))
    return linked > _MOST_LINKED * len(tidy(element.text)) and not element.select_one("p, h2, h3")


def _prose_length(node: Node, omitted: set[Node]) -> int:
    """Return the number of characters in the node's longer paragraphs."""
    kept = (one for one in node.iter_elements("p", include_self=True) if omitted.isdisjoint((one, *one.ancestors)))
    lengths = (len(paragraph.text.strip()) for paragraph in kept)
    return sum(length for length in lengths if length >= _LEAST_PARAGRAPH)


def _edge(element: Element) -> str:
    """Return what stands around an element: a line's end inside lists and tables, else a paragraph's."""
    if element.tag == "br" and _follows_break(element):
        return _MARK
    return _INLINE_EDGES.get(element.tag) or (_MARK if element.tag in BLOCKS else "")


def _follows_break(line_break: Element) -> bool:
    before = next((one for one in line_break.previous_siblings if isinstance(one, Element) or one.text.strip()), None)
    return isinstance(before, Element) and before.tag == "br"
