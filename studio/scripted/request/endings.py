"""What a list's responses say about its end: a total, a number of pages, or a flag."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rapidfuzz.distance import Prefix

from studio.crawl.replay import flag_at, number_at, value_at
from studio.model import RequestPaging, Source
from studio.scripted.request.paging import Turn
from studio.scripted.rules.paths import single_values

# By the letters of a key or a header, in lower case.
_THINGS = "(?:count|items?|results?|records?|rows?|hits|elements|entries|products|matches|size|posts)"
_TOTAL = re.compile(
    rf"(?:x|xwp|i|odata)?(?:total(?:display)?{_THINGS}*(?:value)?|{_THINGS}(?:total|filtered)|{_THINGS}?count)"
    rf"|(?:num|nb|numberof)(?:found|{_THINGS})|found(?:posts)?|lastrow"
)
_PAGES = re.compile(
    r"(?:x|xwp)?(?:(?:total|num|nb|max|maxnum|numberof)?pages|(?:total)?pages?count|(?:last|total)page)"
)
_MORE = re.compile(r"(?:x)?(?:has|is)?(?:more|next)(?:page|pages|items|results|data|available)?")
_LAST = re.compile(r"(?:is|at)?(?:last|lastpage|end|done|finished|nomore|endoflist)")


def with_endings(paging: RequestPaging, turns: Sequence[Turn], rows: int, has_ended: bool, near: str) -> RequestPaging:
    """The paging with each sign of the end that agrees with the recorded pages.

    `rows` are those of the whole recording, and `near` is the path of the records.
    """
    named = sorted(_named_sources(turns[0]), key=lambda one: -Prefix.similarity(one[1].xpath or "", near))
    earlier = turns[:-1] if has_ended or len(turns) == 1 else turns

    def numbers(names: re.Pattern[str], least: int) -> Iterator[tuple[int, Source]]:
        for name, source in named:
            stated = [number_at(source, turn.response) or 0 for turn in turns]
            may_count_one_page = not re.search("total|filtered|found", name) and stated[0] == turns[0].rows
            if names.fullmatch(name) and min(stated) >= least and not may_count_one_page:
                yield stated[0], source

    def flag(names: re.Pattern[str], going_on: bool) -> Source | None:
        flags = (source for name, source in named if names.fullmatch(name) and _is_flag(source, turns[0]))
        return next((one for one in flags if all(flag_at(one, turn.response) is going_on for turn in earlier)), None)

    total = min(numbers(_TOTAL, rows), key=lambda found: found[0], default=(0, None))[1]  # The filtered one is less.
    pages = next(numbers(_PAGES, len(turns)), (0, None))[1]
    size = turns[0].rows if len(turns) > 1 and turns[0].rows >= turns[1].rows else None
    paging = replace(paging, total=total, pages=None if total else pages, size=size if paging.counters else None)
    return replace(paging, more=flag(_MORE, True), last=flag(_LAST, False))


def _named_sources(turn: Turn) -> Iterator[tuple[str, Source]]:
    page = turn.response.page
    for path, _ in single_values(page.document) if page.is_data else ():
        name = path.rpartition("/")[2].removeprefix("field[@key=")
        yield _letters("total" if path.endswith("total/value") else name), Source(xpath=path)
    for name in turn.response.headers:
        if name == "content-range":
            yield "total", Source(header=name, pattern=r"/(\d+)")
        else:
            yield _letters(name), Source(header=name)


def _is_flag(source: Source, turn: Turn) -> bool:
    return (value_at(source, turn.response) or "").lower() in ("true", "false", "0", "1")


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name)).lower()
