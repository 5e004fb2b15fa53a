"""Names for a table's columns."""

import re
from collections.abc import Sequence
from dataclasses import replace

from studio.discover.columns import Column, is_rank
from studio.learn.kinds import kind_of
from studio.learn.naming import bucket_name, name_for
from studio.model import unique_name
from studio.page import Element, Page, visible_text

_NUMBERED = re.compile(r"(?:text|number|description|title|link|image)(?:_\d+)?")


def named(columns: Sequence[Column], page: Page, taken: list[str]) -> list[Column]:
    """`taken` gains the names, which must differ throughout a bucket. The main link is named first, to be "link"."""
    names: dict[Column, str] = {}
    main = _main_link(columns)
    for column in sorted(columns, key=lambda column: not (main and main.slot in (column.slot, *column.own[-3:]))):
        if not column.inner:
            names[column] = _name(column, page, taken, names, column is main)
            taken.append(names[column])
    return [_named_list(c, page, taken) if c.inner else replace(c, name=names[c]) for c in columns]


def _main_link(columns: Sequence[Column]) -> Column | None:
    """The one with the most words of its own."""
    links = [column for column in columns if column.kind == "link"]
    return max(links, key=lambda link: sum(min(len(text), 20) for text in _captions(link)), default=None)


def _captions(link: Column) -> set[str]:
    return {text for place in link.places.values() if not (text := visible_text(place.node)).startswith("http")}


def _name(column: Column, page: Page, taken: list[str], names: dict[Column, str], is_main: bool) -> str:
    texts, places = list(column.texts.values()), list(column.places.values())
    if column.kind == "link" and not is_main and "link" in taken and (wish := _of_caption(column, names)):
        return unique_name(f"{wish} link", taken)
    if label := next((part.label for part in reversed(column.parts) if part.label), ""):
        return unique_name(_tidied(label), taken)
    if column.parts and column.parts[-1].passed:  # The label before the whole text is its first part's.
        kind = kind_of(texts, page.language)
        return unique_name({"money": "price", "integer": "number"}.get(kind, kind), taken)
    name = name_for(page, places, column.kind or kind_of(texts, page.language), taken)
    if _NUMBERED.fullmatch(name) and not column.is_address:
        return unique_name(_of_texts(texts), taken) if _of_texts(texts) else name
    return name


def _of_caption(link: Column, names: dict[Column, str]) -> str:
    """After the column of its text, or after the text that it always has."""
    own = [name for column, name in names.items() if link.slot in column.own and not column.is_address]
    captions = _captions(link)
    return own[0] if own else _tidied(captions.pop()) if len(captions) == 1 else ""


def _of_texts(texts: list[str]) -> str:
    if is_rank(texts):
        return "rank"
    if all(text.startswith(("http://", "https://", "www.")) for text in texts):
        return "address"
    return "size" if all(re.fullmatch(r"[\d.,]+ ?(?:[kmg]b?|k?bytes)", text, re.IGNORECASE) for text in texts) else ""


def _tidied(words: str) -> str:
    return " ".join(re.findall(r"\w+", words.lower())[:3])


def _named_list(column: Column, page: Page, taken: list[str]) -> Column:
    inner = named(column.inner, page, taken)
    if len(inner) == 1 and not inner[0].inner:  # A list of plain values goes by their name.
        return replace(column, inner=tuple(inner), name=inner[0].name)
    heads = [node for cell in column.slot.cells.values() if isinstance(node := cell[0].node, Element)]
    name = bucket_name(heads, [])
    taken.append(unique_name(name if name.endswith("s") or not name.isascii() else f"{name}s", taken))
    return replace(column, inner=tuple(inner), name=taken[-1])
