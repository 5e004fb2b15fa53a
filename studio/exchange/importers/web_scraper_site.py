"""How a Web Scraper sitemap moves through its site: start addresses, paging, clicks and the login."""

import re
from dataclasses import replace

from studio.exchange.importers.loose_fields import Account, Fields, flag, listed, text
from studio.exchange.importers.selectors import jquery_rule
from studio.exchange.importers.web_scraper_linked import LinkedPage
from studio.exchange.omissions import Unsayable
from studio.exchange.xpaths import xpath_of
from studio.fetch import variable_of, without_login
from studio.model import Action, Browsing, Clue, Paging, Property, Rule, Wrapper, unique_name, walk

_SECRET_FIELD = re.compile(r"pass|pwd|secret|token", re.IGNORECASE)
_HAS_ADDRESS = re.compile(r"""\[href[*^$]?=\s*["']?(?!#|javascript)\w*[\w/?=]|\[rel~?=["']?next""")
_LOADS_MORE = re.compile(r"(?i)(?<![a-z])(?:load|show|view|see)?more")
_NO_LINK = re.compile(r"(?:^|[\s>+~])(?:button|input|span|div|i|svg)\b[^\s>+~]*$")


class Site:
    def __init__(self, sitemap: Fields, account: Account) -> None:
        self.account = account
        self.start = tuple(
            self._address(one, "startUrl") for one in listed(sitemap.get("startUrl")) if str(one).strip()
        )
        self.clues: dict[Clue, None] = {}
        self.sequence: list[Action] = []
        self.paging: Paging | None = None
        self.may_click = False  # A paging selector may find a control that has no address.
        self.hub: Rule | None = None  # The links on a start page that only leads to the lists.
        self.secrets: list[str] = []
        self._opened = next(iter(self.start), "")  # A secret belongs to the site that it is typed into.
        self.login = self._login(sitemap.get("websiteStateSetup"))

    def wrapper(self, name: str, buckets: tuple[Property, ...]) -> Wrapper:
        browsing = Browsing(login=self.login, paging=self.paging) if self.login or self.paging else None
        clicks = self.may_click or any(prop.click for _, prop in walk(buckets))
        browser = bool(browsing or self.sequence or clicks)
        following = next((clue for clue in self.clues if clue.kind in ("single", "auto")), None)
        others = tuple(clue for clue in self.clues if clue is not following)
        made = Wrapper(name=name, start=self.start, browser=browser, browsing=browsing, sequence=tuple(self.sequence))
        if self.hub and buckets[:1] and buckets[0].many:  # So that a page of links alone counts as empty.
            buckets = (replace(buckets[0], holder=self.hub),)
        return replace(made, next=following, clues=others, buckets=buckets)

    def open_lists(self, name: str, selector: Fields, links: Rule) -> None:
        self.hub = self.hub or links
        opened = links if flag(selector.get("multiple")) else Rule(xpath=f"({xpath_of(links, top=True)})[1]")
        self.open(name, opened, every=True)
        self.account.omit(name, "gives no column: its links, and the page that holds them, are read as list pages")

    def open(self, name: str, rule: Rule, every: bool) -> None:
        """The pages that these links lead to continue the list. Of several, those on the same site are opened."""
        clue = Clue(css=rule.css, xpath=rule.xpath)
        self.clues[replace(clue, kind="pattern", prefix="/") if every else clue] = None

    def page_by(self, name: str, selector: Fields, rule: Rule, linked: LinkedPage | None) -> None:
        page = linked or self
        is_link = selector.get("type") != "SelectorPagination"
        how = text(selector, "linkType" if is_link else "paginationType") or "auto"
        if how == "auto" and not is_link:
            how = _auto_paging(rule)
        if how not in ("auto", "linkFromHref", "linkOrClick"):
            page.browse(name, Paging(do="more" if how == "clickMore" else "next", css=rule.css, xpath=rule.xpath))
            return
        every = (not is_link or flag(selector.get("multiple"))) and not _names_next(rule)
        page.open(name, rule, every)
        if how == "linkOrClick":
            self.may_click = True
            if every and not linked:  # Page numbers without an address are clicked in turn.
                self.clues[Clue(kind="auto")] = None

    def load_by(self, name: str, selector: Fields, linked: LinkedPage | None) -> None:
        """The scrolling or clicking that brings an element selector's elements onto the page."""
        scrolls = selector.get("type") == "SelectorElementScroll" or flag(selector.get("scroll"))
        clicks = selector.get("type") == "SelectorElementClick"
        page = linked or self
        if scrolls:
            page.browse(name, Paging(do="scroll"))
        elif clicks:
            button = jquery_rule(text(selector, "clickElementSelector"), top=True)
            if text(selector, "clickType") == "clickMore":
                page.browse(name, Paging(do="more", css=button.css, xpath=button.xpath))
            else:
                page.click_once(name, button)

    def click_once(self, name: str, button: Rule) -> None:
        self.sequence.append(Action(do="click", css=button.css, xpath=button.xpath, optional=True))
        self.account.omit(name, "only the first of its buttons is clicked, and the page is read after that")

    def browse(self, name: str, paging: Paging) -> None:
        if self.paging not in (None, paging):
            self.account.omit(name, "its scrolling or clicking is left out: a list goes on in only one such way")
        self.paging = self.paging or paging

    def _address(self, written: object, place: str) -> str:
        address = text({place: written}, place).strip()
        if without_login(address) != address:
            self.account.omit(place, "the user name and password in it are left out: a wrapper holds no secret")
        return without_login(address)

    def _login(self, setup: object) -> tuple[Action, ...]:
        if not isinstance(setup, dict) or not setup.get("actions"):
            return ()
        if not flag(setup.get("enabled", True)):
            self.account.omit("websiteStateSetup", "is left out: it is switched off")
            return ()
        actions = []
        for number, action in enumerate(listed(setup["actions"]), 1):
            with self.account.part(name := f"websiteStateSetup, action {number}"):
                actions.append(self._action(name, action if isinstance(action, dict) else {}))
        if actions and actions[0].do != "go":
            first = re.sub(r"\[(\d+)-\d+(?::\d+)?\]", r"\1", next(iter(self.start), ""))
            actions.insert(0, Action(do="go", text=first))
        if setup.get("performWhenNotFoundSelector"):
            self.account.omit("performWhenNotFoundSelector", "is left out: the login runs first, and when it expires")
        return tuple(actions)

    def _action(self, name: str, action: Fields) -> Action:
        kind = text(action, "type")
        if kind == "openUrl":
            self._opened = self._address(action.get("url"), name)
            return Action(do="go", text=self._opened)
        if kind not in ("click", "textInput", "passwordInput", "input"):
            raise Unsayable(f"its type {kind[:60]!r} has no counterpart")
        rule = jquery_rule(text(action, "selector"), top=True)
        step = Action(do="click" if kind == "click" else "type", css=rule.css, xpath=rule.xpath)
        if kind == "click":
            return step
        if kind == "textInput" and not _SECRET_FIELD.search(rule.expression):
            return replace(step, text=text(action, "value"))
        # Older sitemaps type passwords with plain `input` too.
        self.secrets.append(secret := unique_name("input" if kind == "input" else "password", self.secrets))
        host = re.match(r"(?:\w+://)?([^/:?#]*)", self._opened.lower())
        self.account.omit(
            name, f"its text is now the secret {secret!r}; set {variable_of(host[1] if host else '', secret)} to it"
        )
        return replace(step, secret=secret)


def _auto_paging(rule: Rule) -> str:
    """Return what the type `auto` does with this selector: it follows an address, and clicks where there is none."""
    if _HAS_ADDRESS.search(rule.expression):
        return "linkFromHref"
    if _NO_LINK.search(rule.css or ""):
        return "clickMore" if _LOADS_MORE.search(rule.expression) else "clickOnce"
    return "linkOrClick"


def _names_next(rule: Rule) -> bool:
    """Return whether the selector finds the next link alone, and not a row of page numbers."""
    has_others = re.search(r",|:not\([^)]*next", rule.expression)
    return bool(re.search(r"(?i)(?<![a-z])next", rule.expression)) and not has_others
