"""The link to a list's next page.

    <a rel="next" href="?page=3">Older</a>                  by its markup and its words
    <b>2</b> <a href="?page=3">3</a>                        by its place in a pager
    <div class="carousel"><a href="#s2">Next</a></div>      not this

Each link shows some of the features in `WEIGHTS`. Those of all the links to one address count together, each once, and
the best address wins if it scores enough.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from itertools import islice
from urllib.parse import unquote

from studio.discover.data.next_link import data_next
from studio.discover.navigation import vocabulary as words
from studio.discover.navigation.numbered_pagers import following_numbers, page_number
from studio.discover.navigation.page_addresses import PAGE_IN_ADDRESS
from studio.extract import PAGER_NAME, needs_script
from studio.page import Element, Node, Page, tidy

WEIGHTS = {
    "rel": 3.0,
    "says next": 4.0,
    "says next among other words": 1.0,
    "says more": 1.5,
    "arrow": 1.5,
    "double arrow": 1.0,
    "named next": 2.0,
    "follows the current number": 3.0,
    "in a pager": 1.5,
    "address counts up": 1.5,
    "says back or last": -3.0,
    "address counts down": -3.0,
    "in a carousel or calendar": -4.0,
    "in a record": -4.0,
    "leads to one item": -3.0,
    "another site": -3.0,
    "the numbers end here": -1.0,
}
_ENOUGH = 3.0
_CONTROLS = "a, button, input[type=submit i], input[type=button i], [role=button]"
_LONGEST_TEXT = 60  # Characters of a link that may say "next".
_LEVELS = 4  # Elements around a link that may call it a pager's.
_CALENDAR_TEXT = 2000  # Characters.
_CALENDAR_ROWS = 30  # A longer table's text is not read, since each of its rows may have a link.
_WEEKS = range(3, 7)  # Full rows of a month.
_PAGER = re.compile(rf"{PAGER_NAME}|\bpg", re.IGNORECASE)
_PAGE_COUNT = re.compile(r"\b(?:page|p[aá]gina|seite) \d+ ?(?:/|of|de|di|sur|van|von) ?\d+", re.IGNORECASE)
_PAGER_TEXTS = 9  # Of a block that is only a pager.
_ROTATING = re.compile(r"carousel|slide|swiper|slick|calendar|datepicker|\bdays?\b|lightbox", re.IGNORECASE)
_ITEM = "(?:post|article|product|thread|topic|entry|story)"
_ONE_ITEM = re.compile(rf"{_ITEM}[-_ ]?nav|next[-_ ]?{_ITEM}\b", re.IGNORECASE)


def next_link(page: Page) -> str | None:
    """The absolute address of the next page, or None where this is the last or only one."""
    link = next_element(page)
    return page.absolute((link.attr("href") or link.text).strip()) if link else None


def next_element(page: Page) -> Element | None:
    """The link to the next page, or None."""
    return next(iter(next_elements(page)), None)


def next_elements(page: Page, records: Set[Node] = frozenset()) -> list[Element]:
    """Return a link to each address that may be the next page, best first. `records` are the list's nodes."""
    if page.is_data:
        return list(filter(None, [data_next(page)]))
    links = {link: tidy(link.text) for link in page.document.select("a[href], area[href], link[rel~=next i][href]")}
    here = _address(page.url or "")
    addresses = {link: _address(page.absolute((link.attr("href") or "").strip())) for link in links}
    features: dict[Element, set[str]] = {link: set(_own_features(link, text)) for link, text in links.items()}
    pagers = dict(following_numbers(links, lambda link: addresses[link] == here or link.attr("href") in ("", "#")))
    for link in filter(None, pagers.values()):
        features[link].add("follows the current number")
    by_address: dict[str, list[Element]] = defaultdict(list)
    for link, own in features.items():
        if own - {"says back or last"} and addresses[link] not in (here, "") and _leads_on(link):
            own.update(_context_features(link, pagers), _address_features(here, addresses[link]))
            if not records.isdisjoint((link, *link.ancestors)):
                own.add("in a record")
            by_address[addresses[link]].append(link)
    scores = {address: _score([features[link] for link in found]) for address, found in by_address.items()}
    ranked = sorted((address for address in scores if scores[address] >= _ENOUGH), key=lambda one: -scores[one])

    def fitness(link: Element) -> tuple[bool, float]:
        """A link that says "next" is in the same place on every page, and so makes a better rule than a number."""
        return not page_number(links[link]), _score([features[link]])

    return [max(by_address[address], key=fitness) for address in ranked]


def scripted_next(page: Page, records: Set[Node] = frozenset()) -> Element | None:
    """Return the control that leads to the next page by a script alone, if there is one.

    <a href="javascript:__doPostBack('grid','Page$2')">Next</a>     returned
    <div class=carousel><button>Next</button></div>                 not
    """
    controls = {one: tidy(one.text or one.attr("value") or "") for one in page.document.select(_CONTROLS)}
    pagers = dict(following_numbers(controls, lambda control: not needs_script(control)))
    scores = {}
    for control, text in controls.items():
        features = set(_own_features(control, text))
        if control.tag == "a" and control in pagers.values():  # Numbered buttons are as often sizes or ratings.
            features.add("follows the current number")
        if features and needs_script(control) and records.isdisjoint(control.ancestors):
            features.update(_context_features(control, pagers))
            if features & {"says next", "in a pager"}:  # An arrow alone may be a gallery's.
                scores[control] = _score([features])
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best is not None and scores[best] >= _ENOUGH else None


def _score(links: list[set[str]]) -> float:
    """An address's score. A feature against it counts only if all its links show it: next may also be last."""
    seen, shared = set.union(*links), set.intersection(*links)
    return sum(WEIGHTS[feature] for feature in seen if WEIGHTS[feature] > 0 or feature in shared)


def _own_features(link: Element, text: str) -> Iterator[str]:
    if "next" in (link.attr("rel") or "").lower().split():
        yield "rel"
    if len(text) > _LONGEST_TEXT:
        return
    hints = [link.attr("title"), link.attr("aria-label")]
    if image := link.select_one("img"):
        hints += [image.attr("alt"), image.attr("title")]
    labels = [label for hint in (text, *hints) if hint and (label := _wording(hint))]
    if any(map(words.NEXT_ALONE.fullmatch, labels)):
        yield "says next"
    elif any(map(words.BACK_OR_LAST.search, labels)):
        yield "says back or last"
    elif any(map(words.NEXT_AMONG.search, labels)):
        yield "says next among other words"
    elif any(map(words.MORE.fullmatch, labels)):
        yield "says more"
    for feature, arrow in (("arrow", words.ARROW), ("double arrow", words.DOUBLE_ARROW)):
        if any(arrow.fullmatch(hint.replace(" ", "")) for hint in (text, *hints) if hint):
            yield feature
    names = _names(link, wordless=not _wording(text))
    if re.search(r"next|\bnxt|forward|(?:arrow|chevron|angle|caret)[-_]?r(?:ight)?\b", names):
        yield "named next"
    elif re.search(r"\b(?:prev|previous|last|first)\b", names) and not page_number(text):
        yield "says back or last"


def _wording(text: str) -> str:
    """The text without punctuation and arrows."""
    return " ".join(re.sub(r"[!-/:-@\[-`{-~«»‹›←-⇿■-➿〈-》＜＞…]", " ", text).split())


def _names(link: Element, wordless: bool) -> str:
    """What the markup calls the link, its icon, and a parent that holds nothing else."""
    parent = link.parent
    named = [link]
    if wordless:
        named += islice(link.iter_elements(), 3)
    if isinstance(parent, Element) and len(list(islice(parent, 4))) < 4 and len(parent.select("a")) == 1:
        named.append(parent)
    parts = (one.attr(name) for one in named for name in ("class", "id", "src"))
    return " ".join(part.rpartition("/")[2] for part in parts if part).lower().replace("_", "-")


def _leads_on(link: Element) -> bool:
    """Whether the link is enabled, and leads to a page."""
    scheme = re.match(r"\s*([a-z][a-z0-9+.-]*):", link.attr("href") or "", re.IGNORECASE)
    return (not scheme or scheme[1].lower() in ("http", "https", "file")) and not link.closest(
        ".disabled, [aria-disabled=true]"
    )


def _context_features(link: Element, pagers: dict[Element, Element | None]) -> Iterator[str]:
    line = [
        one
        for one in (link, *islice(link.ancestors, _LEVELS))
        if isinstance(one, Element) and one.tag not in ("body", "html")
    ]
    names = " ".join(one.attr(name) or "" for one in line for name in ("class", "id", "aria-label"))
    named_pager = _PAGER.search(names)
    if _is_in_calendar(link) or (_ROTATING.search(names) and not named_pager):
        yield "in a carousel or calendar"
    elif named_pager or any(one in pagers or _counts_pages(one) for one in line):
        yield "in a pager"
    if pagers and not any(pagers.values()):
        yield "the numbers end here"
    if _ONE_ITEM.search(names) and not PAGE_IN_ADDRESS.search(link.attr("href") or ""):
        yield "leads to one item"


def _counts_pages(element: Element) -> bool:
    """Whether it is a small block that says something like "Page 1 of 5"."""
    texts = list(islice(element.stripped_strings, _PAGER_TEXTS + 1))
    return len(texts) <= _PAGER_TEXTS and bool(_PAGE_COUNT.search(" ".join(texts)))


def _is_in_calendar(link: Element) -> bool:
    """Whether the link turns a calendar, or is one of its days, which count up like pages in rows of seven."""
    if re.search(r"next (?:month|year|week)", link.attr("title") or "", re.IGNORECASE):
        return True
    table = link.closest("table")
    if table is None or any(islice(table.iter_elements("tr"), _CALENDAR_ROWS, None)):
        return False
    if len(table.text) >= _CALENDAR_TEXT:
        return False
    return sum(len(row.select("td")) == 7 for row in table.select("tr")) in _WEEKS


def _address_features(here: str, there: str) -> Iterator[str]:
    if here and _site(here) != _site(there):
        yield "another site"
    ours, theirs = re.split(r"(\d{1,9})", here), re.split(r"(\d{1,9})", there)
    changed = [(int(a), int(b)) for a, b in zip(ours[1::2], theirs[1::2], strict=False) if a != b]
    if ours[::2] == theirs[::2] and len(changed) == 1:
        if PAGE_IN_ADDRESS.search(there) or changed[0][1] - changed[0][0] == 1:
            yield "address counts up" if changed[0][1] > changed[0][0] else "address counts down"
    elif PAGE_IN_ADDRESS.search(there):
        yield "address counts up"


def _address(url: str) -> str:
    return unquote(url.partition("#")[0])


def _site(url: str) -> list[str]:
    return re.split(r"[/?:]", url.partition("://")[2])[0].lower().split(".")[-2:]
