"""A whole site: where a run starts, how its lists go on, and how linked pages join their records."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from studio.exchange.standalone.extraction import Property, Record, extract
from studio.exchange.standalone.pages import Page, select, visible_text
from studio.exchange.standalone.searching import PLACE, Failure, Search
from studio.model.ranges import expand
from studio.page.links import resolve


class Clue(NamedTuple):
    """Links that continue the list: the one at `xpath`, or those inside it with this text or prefix."""

    xpath: str = "/*"
    text: str | None = None
    prefix: str | None = None
    property: str | None = None  # Or the links that this property holds.


@dataclass
class Site:
    bucket: Property
    start: Sequence[str] = ()
    search: Search | None = None
    clues: Sequence[Clue] = ()
    no_results: Sequence[str] = ()  # Texts by which the site says that it found nothing.
    delay: float = 0.0
    max_pages: int | None = None

    def starts(
        self, given: Sequence[str], keywords: Mapping[str, str]
    ) -> Iterator[tuple[str, Search | None, dict[str, str]]]:
        """Each first address; if that holds a form to fill in, also the search and its keywords."""
        own = self.search
        if own and not given and (keywords or own.defaults or not self.start):
            given = [own.url]
        if not (given or self.start):
            raise Failure("the wrapper has no start address; give one")
        for address in (one for source in given or self.start for one in expand(source)):
            if not (keywords or PLACE.search(address) or (own and address == own.url)):
                yield address, None, {}
                continue
            search = dataclasses.replace(own, url=address) if own else Search(address)
            words = {**search.defaults, **keywords}
            yield search.address(words), search if search.needs_form else None, words

    def onward(self, page: Page, records: list[Record]) -> list[str]:
        """The further list pages."""
        found = (web_link(page, link) for clue in self.clues for link in clue_links(clue, page, records))
        return list(dict.fromkeys(filter(None, found)))


def web_link(page: Page, link: str) -> str | None:
    url = resolve(page.base, link.strip()).partition("#")[0]
    return url if url.lower().startswith(("http://", "https://")) else None


def clue_links(clue: Clue, page: Page, records: list[Record]) -> list[str]:
    if clue.property:
        return list(values_under(records, clue.property))
    found, links = select(clue.xpath, page.root), "*[self::a or self::area or self::link][@href]"
    if clue.text is None and clue.prefix is None:
        if not found or isinstance(found[0], str):
            return found[:1]
        return select(f"(ancestor-or-self::{links}[1] | .//{links} | self::*[@href])[1]/@href", found[0])
    inside = [
        one for scope in found if not isinstance(scope, str) for one in select(f"descendant-or-self::{links}", scope)
    ]
    if clue.prefix is not None:
        return [
            one.get("href")
            for one in inside
            if resolve(page.base, one.get("href")).startswith(resolve(page.base, clue.prefix))
        ]
    labels = [
        (visible_text(one) or "".join(select("(@aria-label | @title | .//img/@alt)[1]", one)), one) for one in inside
    ]
    for spelt in (str.casefold, lambda label: "".join(filter(str.isalnum, label.casefold()))):
        for label, one in labels:
            if spelt(label) == spelt(clue.text or "") != "":
                return [one.get("href")]
    return []


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def values_under(records: list[Any], name: str) -> Iterator[str]:
    for record in (one for one in records if isinstance(one, dict)):
        for own, value in record.items():
            yield from as_list(value) if own == name else values_under(as_list(value), name)


class Link(NamedTuple):
    """A page that a record leads to. `values` stays empty until that page is read."""

    url: str
    prop: Property
    values: Record

    def read(self, page: Page, raw: bool) -> list["Link"]:
        """Gives the links that this page has in turn."""
        self.values.update(*extract(Property(self.prop.name, children=self.prop.follow), page, raw))
        return list(links_in(self.values, self.prop.follow, page))


def links_in(record: Record, properties: Sequence[Property], page: Page) -> Iterator[Link]:
    for prop in properties:
        for value in as_list(record.get(prop.name)):
            if prop.children:
                yield from links_in(value, prop.children, page)
            elif prop.follow:
                values: Record = {}
                record.setdefault(f"{prop.name} leads to", []).append(values)
                yield from [Link(url, prop, values)] if (url := web_link(page, value)) else []


def finished(record: Record, properties: Sequence[Property]) -> Record:
    """With what each link led to standing after it. A list of links gives lists."""
    done: Record = {}
    for prop in properties:
        own = [finished(one, prop.children) if prop.children else one for one in as_list(record.get(prop.name))]
        done[prop.name] = own if prop.many else next(iter(own), None)
        details = [finished(one, prop.follow) for one in record.get(f"{prop.name} leads to", ())]
        for name, missing in finished({}, prop.follow).items() if prop.follow else ():
            found = [detail[name] for detail in details]
            gathered = [one for value in found for one in (value if isinstance(value, list) else [value])]
            done[name] = gathered if prop.many else next(iter(found), missing)
    return done


def fields_of(bucket: Property) -> Sequence[Property]:
    """A bucket with no children gives records that hold its own value."""
    return bucket.children or [Property(bucket.name, follow=bucket.follow)]
