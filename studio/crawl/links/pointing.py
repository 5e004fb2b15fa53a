"""A link that the user pointed at, to a clue that finds its like on other pages."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace

from turbohtml.query import escape_identifier

from studio.crawl.links.clues import clue_links, label_of, web_link
from studio.discover import next_link
from studio.errors import StudioError
from studio.extract import SourcedRecord, trace
from studio.features import stable_classes, stable_id
from studio.fetch import front_of
from studio.learn import rule_for
from studio.model import Clue, Wrapper
from studio.page import Element, Page, visible_text

_LAST_STEP = re.compile(r"[^/=?&]*/?$")


def link_at(node: Element) -> Element | None:
    """Return the link around the node, or else the first inside it."""
    return node.closest("a[href], area[href], link[href]") or node.select_one("a[href]")


def address_at(node: Element, page: Page) -> str | None:
    """Return where a click there leads, unless it stays on the page or needs a script."""
    written = (link.attr("href") or "").strip() if (link := link_at(node)) else ""
    return web_link(page, written) if written and not written.startswith("#") else None


def next_clue(node: Element, page: Page) -> Clue:
    """Return a clue by what says "next", since the link's position and number differ from page to page."""
    link, address = _required(node, page)
    candidates = [Clue(css=css) for css in _next_selectors(link)]
    if (text := label_of(link)) and not any(map(str.isdigit, text)):
        candidates.append(marker_clue(link, page))
    if next_link(page) == address:
        candidates.append(Clue(kind="auto"))
    return next((clue for clue in candidates if clue_links(clue, page) == [address]), None) or single_clue(link, page)


def single_clue(node: Element, page: Page) -> Clue:
    """Return a clue for just this link."""
    rule = rule_for(_required(node, page)[0])
    return Clue(css=rule.css, xpath=rule.xpath)


def marker_clue(node: Element, page: Page) -> Clue:
    """Return a clue for the link with this one's text, in a scope where it is the only one."""
    link, address = _required(node, page)
    if not (text := label_of(link)):
        raise StudioError("that link has no text; make a Single clue of it")
    clue = Clue(kind="marker", text=text)
    scoped = (_within(clue, scope) for scope in _marked_holders(link))
    return next((one for one in scoped if clue_links(one, page) == [address]), None) or _within(clue, link)


def pattern_clue(node: Element, page: Page) -> Clue:
    """Return a clue for the links that start like this one, in the nearest element that holds several."""
    link, address = _required(node, page)
    stem = _LAST_STEP.sub("", address) if address.count("/") > 2 else address
    clue = Clue(kind="pattern", prefix=stem)
    holders = [holder for holder in link.ancestors if isinstance(holder, Element)]
    scope = next((holder for holder in holders if len(_alike(holder, stem, page)) > 1), holders[0])
    shared = os.path.commonprefix(_alike(scope, stem, page))  # noqa: RUF071 (addresses, not paths)
    prefix = max(stem, re.sub(r"(?:%?[^\W_])*$", "", shared), key=len)
    origin = front_of(page.url or "") + "/"
    return _within(replace(clue, prefix=prefix[len(origin) - 1 :] if prefix.startswith(origin) else prefix), scope)


def record_link(wrapper: Wrapper, page: Page) -> Element | None:
    """The first record's link to a page of its own: the one around its first column, else the one with most text."""
    records = [record for record in trace(wrapper, page, raw=True).records[:20] if isinstance(record, SourcedRecord)]
    links = [[link for link in _links_of(record) if address_at(link, page)] for record in records]
    addresses = [{address_at(link, page) for link in group} for group in links]
    for record, group in zip(records, links, strict=True):
        own = [link for link in group if sum(address_at(link, page) in some for some in addresses) == 1]
        nodes = (getattr(value, "node", None) for value in record.values())
        mapped = (link_at(node) for node in nodes if isinstance(node, Element))
        if own:
            return next((link for link in mapped if link in own), None) or max(own, key=lambda a: len(visible_text(a)))
    return None


def _required(node: Element, page: Page) -> tuple[Element, str]:
    link, address = link_at(node), address_at(node, page)
    if not (link and address):
        raise StudioError("that is no link to a web page" if page.base else "the links of a saved page lead nowhere")
    return link, address


def _next_selectors(link: Element) -> Iterator[str]:
    if "next" in (link.attr("rel") or "").lower().split():
        yield f"{link.tag}[rel~=next]"
    for element in (link, link.parent):
        if isinstance(element, Element):
            marks = [f".{escape_identifier(name)}" for name in stable_classes(element)]
            if name := stable_id(element):
                marks.append(f"#{escape_identifier(name)}")
            yield from (f"{element.tag}{mark}" for mark in marks if "next" in mark.lower())


def _marked_holders(link: Element) -> list[Element | None]:
    """Return the nearest holder with a name of its own, then the whole page."""
    holders = (holder for holder in link.ancestors if isinstance(holder, Element) and holder.tag not in ("li", "span"))
    named = next((holder for holder in holders if stable_id(holder) or stable_classes(holder)), None)
    return [named, None]


def _within(clue: Clue, scope: Element | None) -> Clue:
    rule = rule_for(scope) if scope else None
    return replace(clue, css=rule.css, xpath=rule.xpath) if rule else clue


def _alike(holder: Element, stem: str, page: Page) -> list[str]:
    found = {address_at(link, page) or "" for link in holder.select("a[href], area[href]")}
    return [address for address in found if address.startswith(stem)]


def _links_of(record: SourcedRecord) -> Iterator[Element]:
    for node in record.nodes:
        if isinstance(node, Element):
            yield from filter(None, [node.closest("a[href]"), *node.select("a[href]")])
