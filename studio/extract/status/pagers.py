"""How many pages a numbered pager shows."""

import re
from itertools import islice, pairwise

from studio.extract.status.surroundings import page_number
from studio.page import Element

_LEVELS = 4  # How far above its links a pager's own element may be.
_PAGER_CHARACTERS = 200  # Beside its numbers.
PAGER_NAME = r"pag(?:er|in|ing|enav|enum|elink|es\b|e[-_ ]?(?:nav|num|link|list|bar))"
_PAGE_IN_ADDRESS = r"(?:page|pagina|seite|start|offset)\w{0,6}[-=/_$]?\d|\b(?:p|pg|pn)[-=/]\d"
_NEXT_OR_PREVIOUS = r"next|prev|weiter|suivant|siguiente|[»›→>]|下一|次へ"
_PAGE_SIZE = r"(?:per|pro|par|por) (?:page|seite|p[aá]gina)|show"
_NO_PAGER = r"calendar|datepicker|carousel|slide|swiper|slick|rating|\bsizes?\b"


def pager_numbers(links: list[Element]) -> tuple[int | None, int | None]:
    """The current and the highest page number in the pagers that these numbered links belong to.

    <nav class=pager><a href=1>1</a> <b>2</b> <a href=3>3</a> … <a href=9>9</a></nav>       (2, 9)
    <p>Per page: <a>10</a> <a>20</a> <a>50</a></p>                                          none follows another
    <p><a>2022</a> <a>2023</a> <a>2024</a></p>                                              nothing calls it a pager
    """
    pagers = set()
    seen: set[Element] = set()
    for link in links:
        for holder in islice(link.ancestors, _LEVELS):
            if not isinstance(holder, Element) or holder in seen:
                break
            seen.add(holder)
            if found := _read(holder):
                pagers.add(found)
                break
    if len({highest for _, highest in pagers}) != 1:  # Pagers that disagree belong to different lists.
        return None, None
    return max(pagers, key=lambda pager: pager[0] or 0)


def _read(holder: Element) -> tuple[int | None, int] | None:
    """The current and the highest number, if the element is a pager."""
    texts = list(islice(holder.stripped_strings, 400))
    numbers = [number for text in texts for number in _numbers_in(text)]
    if len(numbers) < 2 or sum(len(text) for text in texts if not page_number(text)) > _PAGER_CHARACTERS:
        return None
    links = {number: link for link in holder.select("a, button") if (number := page_number(link.text))}
    has_ellipsis = re.search(r"…|\.\.", holder.text) and not re.search(_PAGE_SIZE, holder.text.lower())
    row = _row(numbers, set(links), bool(has_ellipsis))
    if len(row) < 2 or not _is_pager(holder, row, list(links.values())):
        return None
    current = [number for number in row if number not in links or _is_marked(links[number])]
    return current[0] if len(current) == 1 else None, row[-1]


def _numbers_in(text: str) -> list[int]:
    """The page numbers in `3`, `Page 3` or `Pages: 1 |`, and none in `Title 9`."""
    unlabelled = re.sub(r"(?is).*:|\bpages?\b", "", text)
    if any(map(str.isalpha, unlabelled)):
        return []
    return list(filter(None, map(page_number, unlabelled.split())))


def _row(numbers: list[int], linked: set[int], has_ellipsis: bool) -> list[int]:
    """The links' numbers and the plain one among them, provided that two follow each other.

    Numbers beyond the last such pair count only after an ellipsis, since they may be page sizes: 1 2 3 | 50 100.
    """
    row = sorted({number for number in numbers if not linked.isdisjoint((number - 1, number, number + 1))})
    followers = [after for before, after in pairwise(row) if after == before + 1]
    if not followers:
        return []
    return row if has_ellipsis else [number for number in row if number <= followers[-1]]


def _is_pager(holder: Element, row: list[int], links: list[Element]) -> bool:
    """Whether its names, its addresses or a next link say so, and it is no calendar or row of years."""
    around = [one for one in (links[0], holder, *islice(holder.ancestors, 2)) if isinstance(one, Element)]
    names = " ".join(one.attr(name) or "" for one in around for name in ("class", "id", "aria-label")).lower()
    is_years = row[0] > 1900 and row[-1] < 2100
    is_calendar = holder.tag in ("tr", "tbody") and len(holder.children) >= 7 and len(holder.select("td")) % 7 == 0
    if is_years or is_calendar or re.search(_NO_PAGER, names):
        return False
    addresses = [(link.attr("href") or "").lower() for link in links]
    if re.search(PAGER_NAME, names) or any(re.search(_PAGE_IN_ADDRESS, address) for address in addresses):
        return True
    leads_away = not any(address.startswith("#") for address in addresses)
    return leads_away and len(links) < len(row) and re.search(_NEXT_OR_PREVIOUS, holder.text.lower()) is not None


def _is_marked(link: Element) -> bool:
    marked = link.closest("[aria-current]:not([aria-current=false]), .current, .active, .selected")
    return marked is not None and page_number(marked.text) is not None
