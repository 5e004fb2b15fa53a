"""Finding elements by their text, by CSS or by XPath."""

from studio.page import UNSEEN, Element, Page, Text, css_finder, tidy, visible_text, xpath_finder

KINDS = ("Text", "CSS", "XPath")


def search(page: Page, kind: str, query: str) -> list[Element]:
    if kind == "Text":
        return _by_text(page, tidy(query).casefold())
    found = (css_finder if kind == "CSS" else xpath_finder)(query).every(page.document)
    if found and isinstance(found[0], str):  # Text nodes and attributes stand for the elements that hold them.
        found = xpath_finder(f"({query})/..").every(page.document)
    return [match for match in found if isinstance(match, Element)]


def _by_text(page: Page, wanted: str) -> list[Element]:
    """The innermost elements that hold the text, also where it runs over several nodes."""
    found, pending = [], page.document.select("body")
    while pending:
        element = pending.pop()
        children = (child for child in element if isinstance(child, Element) and child.tag not in UNSEEN)
        inner = [child for child in children if wanted in tidy(child.text).casefold()]
        own = any(isinstance(child, Text) and wanted in tidy(child.data).casefold() for child in element)
        if own or (not inner and wanted in visible_text(element).casefold()):
            found.append(element)
        pending += reversed(inner)
    return found
