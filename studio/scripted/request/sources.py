"""Where a response holds a given value, so that a run can read its successor there."""

import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import quote

from studio.crawl.replay import Response
from studio.features import stable_id
from studio.learn import rule_for
from studio.model import Source
from studio.page import Element, Node, css_string, data_kind, members
from studio.scripted.rules.paths import single_values, step_to

_BEFORE = re.compile(r"[A-Za-z_][\w-]{1,40}[^\w\r\n]{1,8}$")  # A name, and the punctuation up to its value.
_CONTEXT = 60
_OCCURRENCES = 5
_ENDS_OF_VALUES = "\"'\\&;,<>)}"
_FORWARD = re.compile(r"next|end|after|cursor|continu|more", re.IGNORECASE)


def sources_of(text: str, response: Response) -> Iterator[Source]:
    """Places that may hold the text, the most dependable first. The caller checks them."""
    for name, value in response.headers.items():
        yield from _within(Source(header=name), value, text)
    if response.page.is_data:
        values = [*single_values(response.page.document), *_last_items(response.page.document, "")]
        for path, element in sorted(values, key=lambda value: not _FORWARD.search(value[0].rpartition("/")[2])):
            yield from _within(Source(xpath=path), element.text, text)
    else:
        yield from _in_attributes(text, response.page.document)
    yield from _by_context(Source(), response.page.source, text)


def address_sources(response: Response) -> Iterator[Source]:
    """Places that may hold the next page's whole address."""
    yield Source(header="Link")
    document = response.page.document
    if response.page.is_data:
        yield from (Source(xpath=path) for path, value in single_values(document) if re.search("[/?]", value.text))
        relations = "//*[rel='next']"
        yield from (Source(xpath=f"{relations}/{name}") for name in ("href", "url"))
        return
    yield Source(css="[rel~=next]", attribute="href")
    for attribute in ("hx-get", "data-next", "data-next-url", "data-url", "data-href"):
        yield Source(xpath=f"(//*[@{attribute}])[last()]", attribute=attribute)
    for link in document.select("a[href]")[-_OCCURRENCES:]:
        rule = rule_for(link)
        yield Source(css=rule.css, xpath=rule.xpath, attribute="href")


def _within(source: Source, value: str, text: str) -> Iterator[Source]:
    if value.strip() == text:
        yield source
    else:
        yield from _by_context(source, value, text)


def _by_context(source: Source, value: str, text: str) -> Iterator[Source]:
    """The source with a pattern for the text, by the name before it: `csrfToken: "…"`, or `&cursor=…`."""
    for spelling in dict.fromkeys([text, quote(text, safe="")]):
        for found in list(re.finditer(re.escape(spelling), value))[:_OCCURRENCES]:
            if before := _BEFORE.search(value[max(found.start() - _CONTEXT, 0) : found.start()]):
                pattern = rf"{re.escape(before[0])}([^\s{re.escape(_ENDS_OF_VALUES)}]+)"
                yield replace(source, pattern=pattern, unquote=spelling != text)


def _in_attributes(text: str, document: Node) -> Iterator[Source]:
    for element in document.iter_elements():
        for attribute in (name for name in element.attrs if element.attr(name) == text):
            if name := element.attr("name"):
                yield Source(css=f"{element.tag}[name={css_string(name)}]", attribute=attribute)
            elif name := stable_id(element):
                yield Source(css=f"[id={css_string(name)}]", attribute=attribute)
            elif re.fullmatch(r"[\w-]+", attribute):
                yield Source(xpath=f"(//{element.tag}[@{attribute}])[last()]", attribute=attribute)


def _last_items(holder: Node, above: str) -> Iterator[tuple[str, Element]]:
    """The values in the last item of each array, such as the id after which the next page starts."""
    for member in members(holder):
        path = f"{above}{step_to(member)}/"
        if data_kind(member) == "object":
            yield from _last_items(member, path)
        elif data_kind(member) == "array" and (items := members(member)):
            yield from single_values(items[-1], f"{path}item[last()]/")
            yield from _last_items(items[-1], f"{path}item[last()]/")
            if data_kind(items[0]) not in ("object", "array"):
                yield from ((f"{path}item[{place}]", item) for place, item in enumerate(items[:_OCCURRENCES], 1))
