"""Where a rule starts that reads a page's embedded data, or the HTML in a string of data."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from studio.model import Property, Twin
from studio.page import Element, Match, Node, Page, css_finder, html_of, tidy, visible_text, xpath_finder

Contexts = Sequence[Node | None]


def data_starts(page: Page, prop: Property, contexts: Contexts) -> Contexts:
    """Return, for each context, the node from which the property's rule goes on, or None where there is none."""
    if prop.embedded and prop.twin:
        contexts = _twins(page, page.embedded(prop.embedded), prop.twin, contexts)
    elif prop.embedded:
        contexts = [context and page.embedded(prop.embedded, context) for context in contexts]
    if prop.html:
        find = css_finder(prop.html).first
        strings = [context and (context if prop.html == ":scope" else find(context)) for context in contexts]
        contexts = [html_of(string.text) if isinstance(string, Element) else None for string in strings]
    return contexts


def _twins(page: Page, data: Node | None, twin: Twin, contexts: Contexts) -> Contexts:
    """Return the record of the data that has each shown record's value.

    Records that share a value are paired in order, but only if the page and the data have equally many of them.
    """
    stated: dict[str, list[Node]] = defaultdict(list)
    for record in data.select(twin.records) if data else ():
        if key := css_finder(twin.key).first(record):
            stated[_compared(page, twin, _text(key))].append(record)
    shown = [_compared(page, twin, _shown(twin, context)) if context else "" for context in contexts]
    counts, seen = Counter(shown), Counter[str]()
    found: list[Node | None] = []
    for value in shown:
        records = stated.get(value, []) if value else []
        found.append(records[seen[value]] if len(records) == counts[value] else None)
        seen[value] += 1
    return found


def _shown(twin: Twin, record: Node) -> str:
    match: Match | None = record
    if twin.expression:
        match = (css_finder(twin.css) if twin.css else xpath_finder(twin.expression)).first(record)
    if twin.attribute:
        return (match.attr(twin.attribute) or "") if isinstance(match, Element) else ""
    return _text(match) if match else ""


def _text(match: Match) -> str:
    return tidy(match) if isinstance(match, str) else visible_text(match)


def _compared(page: Page, twin: Twin, text: str) -> str:
    return page.absolute(text.strip()) if text and twin.attribute in ("href", "src") else text
