"""How a Web Scraper sitemap pages, scrolls and clicks on a page that a record's link leads to."""

from dataclasses import replace

from studio.exchange.importers.loose_fields import Account
from studio.model import Clue, Paging, Property, Rule


class LinkedPage:
    """Gathers the ways in which one link's page goes on, and puts them on that link."""

    def __init__(self, account: Account) -> None:
        self._account = account
        self._next: Clue | None = None
        self._paging: Paging | None = None

    def open(self, name: str, rule: Rule, every: bool) -> None:
        """A linked list has one next link. Of a row of page numbers, that is found on each page."""
        if self._next is None or self._next.kind == "auto":
            self._next = Clue(kind="auto") if every else Clue(css=rule.css, xpath=rule.xpath)
        if every:
            self._account.omit(name, "its pages are read by the next link of each, which is found anew")

    def browse(self, name: str, paging: Paging) -> None:
        if self._paging not in (None, paging):
            self._account.omit(name, "its scrolling or clicking is left out: a list goes on in only one such way")
        self._paging = self._paging or paging

    def click_once(self, name: str, button: Rule) -> None:
        """What the page shows before and after the click is read, so a page without the button loses nothing."""
        self.browse(name, Paging(do="next", css=button.css, xpath=button.xpath))
        self._account.omit(name, "only the first of its buttons is clicked, for as long as that gives new records")

    def onto(self, name: str, link: Property) -> Property:
        """Return the link, or the list that holds it, with this paging."""
        if link.children:
            return replace(link, children=tuple(self.onto(name, child) for child in link.children))
        if not (link.follow and (self._next or self._paging)):
            return link
        if link.click:
            self._account.omit(name, "its page opens by a click, so only the first page of its lists is read")
            return link
        return replace(link, next=self._next, paging=self._paging)
