"""Names for a table's columns."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from studio.discover.columns import Column, is_rank
from studio.discover.outline import TEXT, Twig
from studio.learn.kinds import kind_of
from studio.learn.labels import HEADINGS
from studio.learn.naming import bucket_name, name_for
from studio.learn.tables import heading_of
from studio.model import unique_name
from studio.page import Page, visible_text

_TITLE = re.compile("title|name|headline")
_NUMBERED = re.compile(r"(?:text|number|description|title|link|image)(?:_\d+)?")


def named(columns: Sequence[Column], page: Page, taken: list[str], owner: str = "") -> list[Column]:
    """`taken` gains the names, which must differ throughout a bucket. `owner` is what the records are called.

    Inner records are named first and then the main link, so that it is these that get "title" and "link".
    """
    lists = [_named_list(column, page, taken) for column in columns if _is_group(column)]
    names: dict[Column, str] = {}
    main = _main_link(columns)
    for column in sorted(columns, key=lambda column: not (main and main.slot in (column.slot, *column.own))):
        if not column.inner:
            name = _name(column, page, taken, names, main)
            plain = name.rpartition("_")[0]
            is_shared = owner and any(plain == inner.name for group in lists for inner in group.inner)
            names[column] = unique_name(f"{owner} {plain}", taken) if is_shared else name
            taken.append(names[column])
    lists[:0] = [_named_list(column, page, taken) for column in columns if column.inner and not _is_group(column)]
    # Addresses are long and seldom read, so they follow the texts.
    leaves = sorted(
        (c for c in columns if not c.inner), key=lambda c: (c.is_address, c is not main and c.kind == "link")
    )
    return [*(replace(column, name=names[column]) for column in leaves), *lists]


def _is_group(column: Column) -> bool:
    """A list of records that is most of what its parent holds."""
    holder = column.line[0].cells if column.line else {}
    size = sum(twig.size for cell in column.slot.cells.values() for twig in cell)
    return len(column.inner) > 1 and 2 * size > sum(cell[0].size for cell in holder.values())


def _main_link(columns: Sequence[Column]) -> Column | None:
    """The one with the most words of its own, best in a heading."""
    links = [column for column in columns if column.kind == "link"]
    return max(links, key=_merit, default=None)


def _merit(link: Column) -> int:
    is_heading = link.inside(HEADINGS) or any(slot.tag in HEADINGS for slot in link.slot.children)
    return (1 + is_heading) * sum(min(len(text), 30) for text in _captions(link))


def _captions(link: Column) -> set[str]:
    return {text for place in link.places.values() if not (text := visible_text(place.node)).startswith("http")}


def _name(column: Column, page: Page, taken: list[str], names: dict[Column, str], main: Column | None) -> str:
    texts, places = list(column.texts.values()), list(column.places.values())
    if column is main:
        return unique_name("link", taken)
    if column.kind == "link" and (wish := _of_caption(column, names)):
        return unique_name(f"{wish} link", taken)
    if label := next((part.label for part in reversed(column.parts) if part.label), ""):
        return unique_name(_tidied(label), taken)
    if column.parts and column.parts[-1].passed:  # The label before the whole text is its first part's.
        kind = kind_of(texts, page.language)
        return unique_name({"money": "price", "integer": "number"}.get(kind, kind), taken)
    name = name_for(page, places, column.kind or kind_of(texts, page.language), taken)
    is_title = main and main.slot in column.own and not column.is_address and kind_of(texts[:5]) == "text"
    if is_title and not _TITLE.search(name) and not heading_of(page, places[0].element):
        return unique_name("title", taken)
    if is_rank(texts) and not heading_of(page, places[0].element):
        return unique_name("rank", taken)
    if _NUMBERED.fullmatch(name) and not column.is_address:
        return unique_name(_of_texts(texts), taken) if _of_texts(texts) else name
    return name


def _of_caption(link: Column, names: dict[Column, str]) -> str:
    """After the column of its text, or after the text that it always has."""
    own = [name for column, name in names.items() if link.slot in column.own and not column.is_address]
    captions = _captions(link)
    return own[0] if own else _tidied(captions.pop()) if len(captions) == 1 else ""


def _of_texts(texts: list[str]) -> str:
    if all(text.startswith(("http://", "https://", "www.")) for text in texts):
        return "address"
    return "size" if all(re.fullmatch(r"[\d.,]+ ?(?:[kmg]b?|k?bytes)", text, re.IGNORECASE) for text in texts) else ""


def _tidied(words: str) -> str:
    return " ".join(re.findall(r"\w+", words.lower())[:3])


def _named_list(column: Column, page: Page, taken: list[str]) -> Column:
    name = record_name(column.slot.cells.values(), within=True)
    inner = named(column.inner, page, taken, name)
    if len(inner) == 1 and not inner[0].inner:  # A list of plain values goes by their name.
        return replace(column, inner=tuple(inner), name=inner[0].name)
    taken.append(unique_name(f"{name}s" if name.isascii() and name[-1] not in "sxyfh" else f"{name} list", taken))
    return replace(column, inner=tuple(inner), name=taken[-1])


def record_name(records: Iterable[Sequence[Twig]], within: bool = False) -> str:
    """`within` another record, they must not take that one's name."""
    firsts = [record[0] for record in islice(records, 5) if record[0].tag is not TEXT]
    is_marked = any(
        twig.classes or (twig.parent and twig.parent.classes and twig.parent.tag in ("ul", "ol")) for twig in firsts
    )
    return bucket_name([twig.element for twig in firsts]) if is_marked or not within else "item"
