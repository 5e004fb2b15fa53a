"""Web Scraper's sitemaps: a flat list of selectors, joined into a tree by their parents."""

from dataclasses import replace
from typing import Any

from studio.errors import WrapperError
from studio.exchange.importers import web_scraper_values as values
from studio.exchange.importers.loose_fields import Account, Fields, flag, listed, text
from studio.exchange.importers.selectors import below, jquery_rule
from studio.exchange.importers.web_scraper_linked import LinkedPage
from studio.exchange.importers.web_scraper_site import Site
from studio.exchange.omissions import Unsayable
from studio.model import Property, Rule, Trail, Wrapper

_LINKS = ("SelectorLink", "SelectorPopupLink")
_ELEMENTS = ("SelectorElement", "SelectorElementScroll", "SelectorElementClick")
_TYPES = {kind.lower(): kind for kind in (*_LINKS, *_ELEMENTS, *values.KINDS, "SelectorPagination")}
_KNOWN = frozenset(
    {"id", "uuid", "type", "parentSelectors", "selector", "multiple", "multipleType", "columnCount", "regex", "version"}
    | {"extractAttribute", "linkType", "paginationType", "scroll", "clickElementSelector", "clickType", "columns"}
    | {"clickActionType", "clickElementUniquenessType", "tableDataRowSelector", "tableHeaderRowSelector"}
)


def is_sitemap(data: Any) -> bool:
    return (
        isinstance(data, dict) and isinstance(data.get("selectors"), list) and bool(data.keys() & {"_id", "startUrl"})
    )


def from_sitemap(sitemap: Fields, name: str, account: Account) -> Wrapper:
    site = Site(sitemap, account)
    tree = _Tree(sitemap["selectors"], site, account)
    found = tree.list_page(("_root",))
    for unused in tree.selectors.keys() - tree.reached:
        account.omit(unused, "is left out: no chain of usable parents joins it to _root")
    account.omit_unknown(
        "the sitemap", sitemap, {"_id", "_rev", "startUrl", "selectors", "websiteStateSetup", "hashHistory"}
    )
    return site.wrapper(text(sitemap, "_id").strip() or name, _buckets(found))


def _buckets(found: tuple[Property, ...]) -> tuple[Property, ...]:
    """A page that holds only one list gives that list's records; any other gives one record."""
    if len(found) != 1 or not (found[0].many or found[0].children):
        return (Property(name="page", children=found),) if found else ()
    outer, inner = found[0], found[0].children
    if len(inner) == 1 and inner[0].children and inner[0].many:
        try:
            rule = below(outer, inner[0], every=outer.many, top=True)
        except Unsayable:
            return found
        return _buckets((replace(inner[0], css=rule.css, xpath=rule.xpath),))
    return found


class _Tree:
    def __init__(self, selectors: list[Any], site: Site, account: Account) -> None:
        self.site, self.account = site, account
        self.selectors: dict[str, Fields] = {}
        self.children: dict[str, list[str]] = {}
        self.reached: set[str] = set()
        for number, selector in enumerate(selectors, 1):
            if not isinstance(selector, dict) or not isinstance(selector.get("id"), str | int):
                raise WrapperError(f"selector {number} has no id")
            if (name := str(selector["id"])) in self.selectors:
                raise WrapperError(f"two selectors have the id {name[:60]!r}")
            kind = str(selector.get("type")).strip()
            self.selectors[name] = selector | {"type": _TYPES.get(kind.lower(), kind)}
            for parent in dict.fromkeys(map(str, listed(selector.get("parentSelectors")))):
                self.children.setdefault(parent, []).append(name)

    def list_page(self, trail: Trail) -> tuple[Property, ...]:
        """Where lone links lead to paged lists, those are the list."""
        names = self._under(trail[-1])
        inside = [name for name in names if not self._is_paging(name, trail)]
        if len(inside) == 1 and self._kind(inside[0]) in _LINKS and self._leads_to_paging((*trail, inside[0])):
            with self.account.part(inside[0]):
                self._properties([name for name in names if name not in inside], trail, linked=None, top=True)
                self.site.open_lists(inside[0], self.selectors[inside[0]], self._rule(inside[0], top=True))
                return self.list_page((*trail, inside[0]))
            return ()
        return self._properties(names, trail, linked=None, top=True)

    def _leads_to_paging(self, trail: Trail) -> bool:
        names = self._under(trail[-1])
        if any(self._is_paging(name, trail) for name in names):
            return True
        lone = len(names) == 1 and self._kind(names[0]) in _LINKS and len(trail) < len(self.selectors)
        return lone and len(trail) < 9 and self._leads_to_paging((*trail, names[0]))

    def _under(self, parent: str) -> list[str]:
        """With the children of its paging selectors, which read the same kind of page."""
        names = dict.fromkeys(self.children.get(parent, ()))
        for name in list(names):
            if self._kind(name) == "SelectorPagination" or self._repeats_its_page(name, parent):
                names |= dict.fromkeys(self.children.get(name, ()))
        return list(names)

    def _is_paging(self, name: str, trail: Trail) -> bool:
        """Paging is a selector of that type, or a link that closes a cycle or leads to the selectors beside it."""
        if self._kind(name) not in _LINKS:
            return self._kind(name) == "SelectorPagination"
        return name in trail or self._repeats_its_page(name, trail[-1])

    def _repeats_its_page(self, name: str, parent: str) -> bool:
        own = set(self.children.get(name, ()))
        beside = set(self.children.get(parent, ()))
        return self._kind(name) in _LINKS and (name in own or (bool(own) and own <= beside))

    def _properties(self, names: list[str], trail: Trail, linked: LinkedPage | None, top: bool) -> tuple[Property, ...]:
        """`linked`: the page that a record's link leads to, or None on the list's. `top`: the parent is a page."""
        found: list[Property] = []
        for name in names:
            with self.account.part(name):
                found += self._selector(name, trail, linked, top)
        return tuple(found)

    def _selector(self, name: str, trail: Trail, linked: LinkedPage | None, top: bool) -> tuple[Property, ...]:
        selector, kind = self.selectors[name], self._kind(name)
        self.reached.add(name)
        is_usual = selector.get("discardInitialElements") in ("do-not-discard", "discard-when-click-element-exists")
        self.account.omit_unknown(name, selector, _KNOWN | ({"discardInitialElements"} if is_usual else set()))
        if self._is_paging(name, trail):
            self.site.page_by(name, selector, self._rule(name, top=True), linked)
            return ()
        if name in trail:
            raise Unsayable("it is its own ancestor")
        if kind in _LINKS:
            page = LinkedPage(self.account)
            follow = self._properties(self._under(name), (*trail, name), page, top=True)
            made = values.link(name, selector, self._rule(name, top), follow, self.account)
            return tuple(page.onto(name, prop) for prop in made)
        if kind in _ELEMENTS:
            return self._element(name, trail, linked, top)
        return values.value(name, selector, top, self.account)

    def _element(self, name: str, trail: Trail, linked: LinkedPage | None, top: bool) -> tuple[Property, ...]:
        selector, rule = self.selectors[name], self._rule(name, top)
        many = flag(selector.get("multiple"))
        is_revealed = linked is not None and top and not many and self._kind(name) == "SelectorElementClick"
        if not is_revealed:
            self.site.load_by(name, selector, linked)
        children = self._properties(self._under(name), (*trail, name), linked, top=False)
        if not children:
            return ()
        element = Property(name=self.account.name(name), css=rule.css, xpath=rule.xpath, many=many, children=children)
        return (self._behind_button(name, element) if is_revealed else element,)

    def _behind_button(self, name: str, element: Property) -> Property:
        """The button of a linked page that shows one element, such as a telephone number."""
        button = jquery_rule(text(self.selectors[name], "clickElementSelector"), top=True)
        self.account.omit(name, "is read only on pages that have its button")
        opener = Property(name=self.account.name(f"{name}-button"), css=button.css, xpath=button.xpath, click=True)
        return replace(opener, follow=(element,))

    def _rule(self, name: str, top: bool) -> Rule:
        self.reached.add(name)
        return jquery_rule(text(self.selectors[name], "selector"), top)

    def _kind(self, name: str) -> str:
        return str(self.selectors[name].get("type"))
