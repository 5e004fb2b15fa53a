"""Signs that a list has not truly ended: a page that was cut off, and a next link that needs a script."""

import re

from studio.extract.status.surroundings import list_ends
from studio.lazy import lazy_regex
from studio.model import Wrapper
from studio.page import Element, Node, Page, is_data, is_shown

_TAIL_CHARACTERS = 8192  # Servers and proxies add scripts and comments after the end tags.
_USUAL_TAIL = 64  # Characters that hold the end tags of most pages, and so are searched first.
_BODY_END = lazy_regex(r"</(?:body|html)\s*>")
_CONTROLS = "a, button, input, [onclick], [role=button], [role=link]"
_DISABLED = ":disabled, [aria-disabled=true], :is(a, button, span, li):is([disabled], [class*=disabled i], .inactive)"
_SCRIPT_ATTRIBUTES = ("data-page", "data-url", "data-href", "hx-", "ng-click", "@click")


def ends_properly(page: Page) -> bool:
    """Whether the source closes its body. Many whole pages do not, so it tells only beside the site's other pages."""
    return bool(_BODY_END.search(_tail(page, _USUAL_TAIL)) or _BODY_END.search(_tail(page)))


def stops_mid_list(page: Page, wrapper: Wrapper) -> bool:
    """Whether the source stops inside the element that holds the records.

    <ul><li>One<li>Tw                       True
    <ul><li>One<li>Two</ul>                 False
    <ul><li>One<li>Two</ul><a>Next</a>      False
    """
    ends = None if ends_properly(page) else list_ends(page, wrapper)
    holder = ends[1].parent if ends else None
    if not isinstance(holder, Element) or is_data(holder) or any(map(_is_content, holder.following)):
        return False
    tag = "(?:tbody|table)" if holder.tag == "tbody" else re.escape(holder.tag)
    return re.search(rf"</{tag}>(?:\s|</\w+>)*$", _tail(page)) is None


def leaves_last_row_open(page: Page, wrapper: Wrapper) -> bool:
    """Whether the source closes the rows before its last one, but not that. It then needs no other page to seem cut.

    <ul><li>One</li><li>Tw                  True
    <ul><li>One<li>Tw                       False
    """
    ends = list_ends(page, wrapper)
    if not ends or ends[0] == ends[1] or not isinstance(ends[1], Element):
        return False
    _, end_tag, rest = _tail(page).rpartition(f"</{ends[1].tag}>")
    return bool(end_tag) and re.search(rf"<{re.escape(ends[1].tag)}[\s>]", rest) is not None


def needs_script(element: Element) -> bool:
    """Whether this next control can be used, but leads on only in a browser.

    <a href="javascript:__doPostBack('grid','Page$2')">Next</a>     True
    <button class=next>Next</button>                                True
    <li class=disabled><a href="#">Next</a></li>                    False
    """
    control = element.closest("a, button") or element.select_one(_CONTROLS) or element
    if control.closest(_DISABLED) or not is_shown(control):
        return False
    address = (control.attr("href") or "").strip().lower()
    if address:
        return address.startswith(("javascript:", "#"))
    if control.matches("button, input, [onclick], [role=button], [role=link]"):
        return True
    return any(name.startswith(_SCRIPT_ATTRIBUTES) for name in control.attrs)


def _tail(page: Page, size: int = _TAIL_CHARACTERS) -> str:
    tail = page.content[-size:]
    text = tail if isinstance(tail, str) else tail.replace(b"\0", b"").decode("latin-1")  # UTF-16 has zero bytes.
    return text.lower()


def _is_content(node: Node) -> bool:
    return isinstance(node, Element) or bool(node.text.strip())
