"""The links that a clue finds on a page."""

from studio.extract import Record, finder
from studio.fetch import is_web, without_login
from studio.model import Clue, values_under
from studio.page import Element, Match, Node, Page, is_data, tidy, visible_text

_LINKS = "a[href], area[href], link[href]"


def clue_links(clue: Clue, page: Page, records: list[Record] | None = None) -> list[str]:
    """Return the clue's absolute web addresses, each once, in page order. An info clue reads them from `records`."""
    if clue.kind == "auto":
        from studio.discover import next_link

        written = [next_link(page)]
    elif clue.kind == "info":
        written = list(values_under(records or [], clue.property or ""))
    else:
        written = [_written(match) for match in _matches(clue, page)]
    links = (web_link(page, link) for link in written if link)
    return list(dict.fromkeys(filter(None, links)))


def clue_elements(clue: Clue, page: Page) -> list[Element]:
    """Return the elements that a person would click for the clue, which may have no address."""
    if clue.kind == "auto":
        from studio.discover import next_element, scripted_next

        return list(filter(None, [next_element(page) or scripted_next(page)]))
    return [match for match in _matches(clue, page) if isinstance(match, Element)] if clue.kind != "info" else []


def web_link(page: Page, link: str) -> str | None:
    """Return the address that a browser would ask for, or None where the link leads to no web page."""
    url = without_login(page.absolute(link.strip()))
    return url if is_web(url) else None


def _matches(clue: Clue, page: Page) -> list[Match]:
    found: list[Match] = finder(clue).every(page.document) if clue.expression else [page.document]
    if clue.kind == "single":
        return [_link_at(found[0])] if found else []
    links = [link for scope in found if isinstance(scope, Node) for link in _links_in(scope)]
    if clue.kind == "pattern":
        prefix = page.absolute(clue.prefix or "")
        return [link for link in links if page.absolute(link.attr("href") or "").startswith(prefix)]
    return list(_marked(links, tidy(clue.text or "").casefold())[:1])


def _marked(links: list[Element], text: str) -> list[Element]:
    """Return the links with that text, or else with its words: "Next" finds "Next »" but not "Next day delivery"."""
    labels = [(link, label_of(link).casefold()) for link in links]
    words = _words(text)
    return [link for link, label in labels if label == text] or [
        link for link, label in labels if words and _words(label) == words
    ]


def label_of(link: Element) -> str:
    image = link.select_one("img[alt]")
    return visible_text(link) or tidy(
        link.attr("aria-label") or link.attr("title") or (image and image.attr("alt")) or ""
    )


def _words(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _links_in(scope: Node) -> list[Element]:
    return [scope] if isinstance(scope, Element) and scope.matches(_LINKS) else scope.select(_LINKS)


def _link_at(match: Match) -> Match:
    """Return the link that a rule means, which may match the link, something inside it, or its holder."""
    return (match.closest(_LINKS) or match.select_one(_LINKS) or match) if isinstance(match, Element) else match


def _written(match: Match) -> str | None:
    """Return the address at a match. In data, an element's text is one too."""
    if isinstance(match, Element):
        return match.attr("href") or (match.text if is_data(match) else None)
    return match if isinstance(match, str) else None
