"""How many pages a numbered pager shows."""

import re
from itertools import islice, pairwise

from studio.extract.status.surroundings import page_number
from studio.page import Element

_LEVELS = 4  # How far above its links a pager's own element may be.
_PAGER_CHARACTERS = 200  # Beside its numbers.
_PAGER_NAME = r"pag(?:er|in|ing|enav|enum|elink|es\b|e[-_ ]?(?:nav|num|link|list|bar))"
_PAGE_IN_ADDRESS = r"(?:page|pagina|seite|start|offset)\w{0,6}[-=/_$]?\d|\b(?:p|pg|pn)[-=/]\d"
_NEXT_OR_PREVIOUS = r"next|prev|weiter|suivant|siguiente|[»›→>]|下一|次へ"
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
    texts = list(islice(holder.stripped_strings, 400))
    numbers = [number for text in texts for part in text.split() if (number := page_number(part))]
    if len(numbers) < 2 or sum(len(text) for text in texts if not page_number(text)) > _PAGER_CHARACTERS:
        return None
    links = {number: link for link in holder.select("a, button") if (number := page_number(link.text))}
    row = _row(numbers, set(links))
    if len(row) < 2 or not _is_pager(holder, row, list(links.values())):
        return None
    current = [number for number in row if number not in links or _is_marked(links[number])]
    return current[0] if len(current) == 1 else None, row[-1]


def _row(numbers: list[int], linked: set[int]) -> list[int]:
    """The links' numbers and the plain one among them, provided that they rise and that two follow each other."""
    in_row = [number for number in numbers if not linked.isdisjoint((number - 1, number, number + 1))]
    row = sorted(set(in_row))
    steps = [after - before for before, after in pairwise(row)]
    while len(row) > 2 and steps[-1] > 1 and row[-1] in linked and numbers[-1] != row[-1] != in_row[-1]:
        row.pop()  # A page size, in front of the pager.
        steps.pop()
    return row if steps[:1] == [1] or (row[:1] == [1] and 1 in steps) else []


def _is_pager(holder: Element, row: list[int], links: list[Element]) -> bool:
    around = [one for one in (links[0], holder, *islice(holder.ancestors, 2)) if isinstance(one, Element)]
    names = " ".join(one.attr(name) or "" for one in around for name in ("class", "id", "aria-label")).lower()
    is_years = row[0] > 1900 and row[-1] < 2100
    is_calendar = holder.tag in ("tr", "tbody") and len(holder.children) >= 7 and len(holder.select("td")) % 7 == 0
    if is_years or is_calendar or re.search(_NO_PAGER, names):
        return False
    addresses = [(link.attr("href") or "").lower() for link in links]
    if re.search(_PAGER_NAME, names) or any(re.search(_PAGE_IN_ADDRESS, address) for address in addresses):
        return True
    leads_away = not any(address.startswith("#") for address in addresses)
    return leads_away and len(links) < len(row) and re.search(_NEXT_OR_PREVIOUS, holder.text.lower()) is not None


def _is_marked(link: Element) -> bool:
    marked = link.closest("[aria-current]:not([aria-current=false]), .current, .active, .selected")
    return marked is not None and page_number(marked.text) is not None
