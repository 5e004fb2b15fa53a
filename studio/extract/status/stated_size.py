"""The site's own account of a list: "Showing 11–20 of 50", "237 rows", "Page 2 of 4", the numbers in its pager.

Only the lines outside the records are read. Each may give statements of the total, ranked by how surely their form
means this list. The best rank decides. If its statements disagree or are rough, the total is unknown: a wrong total
would call a good run incomplete.

    <p>Showing 11–20 of 50</p>                      50
    <p>About 1,000 results</p>                      rough
    <li>Coffee (24 products)</li>                   a category's count
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from studio.extract.status import count_phrases as words
from studio.extract.status.own_text import SITE_HEADER
from studio.extract.status.pagers import pager_numbers
from studio.extract.status.surroundings import Line, Surroundings
from studio.model import Wrapper
from studio.page import Page, visible_text
from studio.values import CURRENCY_SIGNS

_LINE_CHARACTERS = 200
_PLAIN_COUNT_CHARACTERS = 60


@dataclass(frozen=True)
class StatedSize:
    """What a page says of its list. Each part is None where it does not say."""

    total: int | None = None  # Records on all pages.
    first: int | None = None  # The places of this page's records among them, from 1.
    last: int | None = None
    page: int | None = None
    pages: int | None = None  # At least so many: a pager may show only the nearest.


class _Rank(IntEnum):
    PLAIN = 1  # "237 rows"
    RESULTS = 2  # "237 results", "Found 237 rows"
    RANGE = 3  # "Showing 1–20 of 237", where the page gave another number of records
    FITTING_RANGE = 4


class _Statement(NamedTuple):
    rank: _Rank
    total: int | None  # None where it is rough.
    first: int | None = None
    last: int | None = None


def stated_size(page: Page, wrapper: Wrapper, shown: int) -> StatedSize:
    """What the page says of the size of the wrapper's list, of which it gave `shown` records."""
    around = Surroundings(page, wrapper)
    lines = [_normalised(line) for line in around.lines if len(line.text) <= _LINE_CHARACTERS]
    names = _names_of_records(page, wrapper)
    statements = [found for line in lines for found in (*_ranges(line.text, shown, names), *_counts(line, names))]
    best = _agreed([found for found in statements if found.total is None or found.total >= shown])
    current, pages = _page_of(lines) or pager_numbers(around.numbered_links)
    return StatedSize(best.total, best.first, best.last, current, pages)


def _agreed(statements: list[_Statement]) -> _Statement:
    """The nearest statement of the best rank; one with no total where those disagree."""
    rank = max((found.rank for found in statements), default=_Rank.PLAIN)
    best = [found for found in statements if found.rank == rank]
    return best[0] if len({found.total for found in best}) == 1 else _Statement(rank, None)


def _ranges(text: str, shown: int, names: set[str]) -> Iterator[_Statement]:
    """The statement in "11–20 of 50" or "Showing 20 of 50"."""
    for pattern in words.RANGES:
        if found := re.search(pattern, text):
            first, last, total = _number(found["first"]), _number(found["last"]), _total(found)
            if first > last or (total is not None and first > total):
                return
            if last - first + 1 == shown or (total is not None and total - first + 1 == shown and last > total):
                yield _Statement(_Rank.FITTING_RANGE, total, first, min(last, total or last))
            elif _counts_records(found, names, is_near=4 * abs(last - first + 1 - shown) <= shown):
                yield _Statement(_Rank.RANGE, total, first, last)
            return
    found = re.search(words.SHOWN_OF, text)
    if found and _number(found["last"]) == shown:
        before = text[: found.start()]
        if re.search(words.SHOWING, text) or (not before and _is_record_noun(_word_after(found), names)):
            yield _Statement(_Rank.RANGE, _total(found))


def _counts_records(found: re.Match[str], names: set[str], is_near: bool) -> bool:
    """Whether a range is of the records, and not "1–3 of 120 reviews". `is_near`: it is about as long as the list."""
    if noun := _word_after(found):
        return _is_record_noun(noun, names)
    before = found.string[: found.start()]
    return is_near or re.search(rf"{words.SHOWING}|\b{words.RESULTS}|\b{words.ITEMS}\b", before) is not None


def _counts(line: Line, names: set[str]) -> Iterator[_Statement]:
    """The statement in "237 rows", "We found 237 books" or "Results: 237"."""
    if re.search(words.NO_TOTAL_WORDS, re.sub(r"[\"“].*[\"”]|\bfor .*", "", line.text)):
        return
    for pattern in words.LABELLED_TOTALS:
        found = re.search(pattern, line.text)
        if found and (re.search(words.FOUND, line.text) or not _is_in_menu(line)):
            yield _Statement(_Rank.RESULTS, _total(found))
            return
    for found in re.finditer(words.COUNTED, line.text):
        if rank := _rank_of_count(line, found, names):
            yield _Statement(rank, _total(found))
            return


def _rank_of_count(line: Line, found: re.Match[str], names: set[str]) -> _Rank | None:
    """How surely a number with a noun counts the list. None for "20 results per page" or "3 of 120 reviews"."""
    before, noun, after = line.text[: found.start()], found["noun"], line.text[found.end() :]
    if re.match(words.NO_TOTAL_AFTER, after) or re.search(r"\d\W*(?:of|out of)?\W*$", before):
        return None
    says_found = re.search(rf"{words.FOUND}:? (?:a total of |\w+ ){{0,2}}$", before) or re.match(
        rf" (?:\w+ )?(?:{words.FOUND}|match|correspond)", after
    )
    stands_alone = re.fullmatch(words.LEAD_IN, re.sub(words.ROUGH_BEFORE, "", before))
    if says_found and (stands_alone or _is_record_noun(noun, names)):
        return _Rank.RESULTS
    if re.fullmatch(words.RESULTS, noun):
        follows_label = re.search(r"[:(|–-] ?$|results? ?$", before)
        return _Rank.RESULTS if (stands_alone or follows_label) and not _is_in_menu(line) else None
    if stands_alone and _is_record_noun(noun, names) and _is_plain_count(line, found):
        return _Rank.PLAIN
    return None


def _is_plain_count(line: Line, found: re.Match[str]) -> bool:
    """Whether "237 products" is all that is said, and is neither a cart's count nor a boast in round numbers."""
    rest = line.text[found.end() :]
    if len(line.text) > _PLAIN_COUNT_CHARACTERS or not re.match(r"\W*$| ?[|·•(,]| (?:in )?total| listed| for ", rest):
        return False
    is_cart = re.search(f"[{CURRENCY_SIGNS}]", line.text) or line.block.closest("[class*=cart i]:not(body, html, main)")
    return not is_cart and not _is_in_menu(line) and _number(found["total"]) % 1000 != 0


def _is_in_menu(line: Line) -> bool:
    return line.block.closest(f"li, {SITE_HEADER}:not(:has(h1)), .sidebar, #sidebar") is not None


def _page_of(lines: list[Line]) -> tuple[int, int] | None:
    """The two numbers in "Page 2 of 4", unless the page has several that disagree."""
    matches = (re.search(pattern, line.text) for line in lines for pattern in words.PAGE_OF)
    stated = {(int(found["page"]), _number(found["pages"])) for found in matches if found}
    possible = [(page, pages) for page, pages in stated if 0 < page <= pages]
    return possible[0] if len(possible) == 1 else None


def _total(found: re.Match[str]) -> int | None:
    """The matched total; None where it is rough."""
    before, after = found.string[: found.start("total")], found.string[found.end("total") :]
    is_rough = re.search(words.ROUGH_BEFORE, before) or re.match(words.ROUGH_AFTER, after)
    return None if is_rough else _number(found["total"])


def _names_of_records(page: Page, wrapper: Wrapper) -> set[str]:
    """Words by which this site may count its records: "50 books", under the heading "Books"."""
    heading = page.document.select_one("h1")
    texts = [bucket.name for bucket in wrapper.buckets[:1]] + [visible_text(heading) if heading else ""]
    return {word.removesuffix("s") for text in texts for word in re.findall(r"[^\W\d_]{3,}", text.lower())}


def _is_record_noun(noun: str, names: set[str]) -> bool:
    return noun.removesuffix("s") in names or re.fullmatch(f"{words.RESULTS}|{words.ITEMS}", noun) is not None


def _word_after(found: re.Match[str]) -> str:
    word = re.match(
        r" ?(?:(?:total|matching) )?(?!(?:for|are|returned)\b|display)([^\W\d]+)", found.string[found.end() :]
    )
    return word[1] if word else ""


def _normalised(line: Line) -> Line:
    """The line in lower case, with wide digits and signs as plain ones."""
    return Line(unicodedata.normalize("NFKC", line.text).lower(), line.block)


def _number(text: str) -> int:
    return int(re.sub(r"\D", "", text))
