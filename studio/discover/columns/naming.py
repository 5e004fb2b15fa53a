"""Names for a table's columns."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from studio.discover.columns.from_slots import TableColumn, is_rank
from studio.features import HEADINGS, TEXT, NodeStats, column_heading
from studio.learn.assembly.naming import bucket_name, name_for
from studio.model import ValueType, unique_name
from studio.page import Page, visible_text
from studio.values import infer_type

_TITLE = re.compile("title|name|headline")
_SIZE = re.compile(r"[\d.,]+ ?(?:[kmg]b?|k?bytes)", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:text|number|description|title|link|image)(?:_\d+)?")


def named(columns: Sequence[TableColumn], page: Page, taken: list[str], owner: str = "") -> list[TableColumn]:
    """`taken` gains the names, which must differ throughout a bucket. `owner` is what the records are called.

    Inner records are named first and then the main link, so that it is these that get "title" and "link".
    """
    lists = [_named_list(column, page, taken) for column in columns if is_group(column)]
    namer = _Namer([column for column in columns if not column.inner], page, taken)
    shared = {inner.name for group in lists for inner in group.inner} if owner else set()
    for column in sorted(namer.columns, key=lambda column: column not in (namer.link, namer.title)):
        name = namer.name(column)
        plain = name.rpartition("_")[0]
        namer.names[column] = unique_name(f"{owner} {plain}", taken) if plain in shared else name
        taken.append(namer.names[column])
    lists[:0] = [_named_list(column, page, taken) for column in columns if column.inner and not is_group(column)]
    # Addresses are long and seldom read, so they follow the texts.
    leaves = sorted(namer.columns, key=lambda one: (one.is_address, one is not namer.link, one.kind == "link"))
    return [*(replace(column, name=namer.names[column]) for column in leaves), *lists]


class _Namer:
    def __init__(self, columns: list[TableColumn], page: Page, taken: list[str]) -> None:
        self.columns, self.page, self.taken = columns, page, taken
        self.names: dict[TableColumn, str] = {}
        self.link = max((column for column in columns if column.kind == "link"), key=_merit, default=None)
        linked = [one for one in columns if self.link and self.link.slot in one.line[-3:] and not one.is_address]
        linked = [one for one in columns if one.inside(frozenset({"h1"})) and not one.is_address] or linked
        self.title = max(linked, key=lambda one: sum(map(len, set(one.texts.values()))), default=None)
        varying = (texts for column in columns if len(texts := set(column.texts.values())) > 1)
        self.data = {_tidied(text) for texts in varying for text in texts if len(text) < 40}

    def name(self, column: TableColumn) -> str:
        return unique_name(self._stated(column) or self._guessed(column), self.taken)

    def _stated(self, column: TableColumn) -> str:
        if column is self.link:
            return "link"
        if column.kind == "link":
            own = [name for other, name in self.names.items() if column.slot in other.own and not other.is_address]
            captions = _captions(column)
            caption = own[0] if own else _tidied(captions.pop()) if len(captions) == 1 else ""
            return caption and f"{caption} link"
        return _tidied(next((part.label for part in reversed(column.parts) if part.label), ""))

    def _guessed(self, column: TableColumn) -> str:
        texts, places = list(column.texts.values()), list(column.places.values())
        kind = column.kind or infer_type(texts, self.page.language)
        plain = _of_texts(texts, kind)
        if column.parts and column.parts[-1].passed:  # What the page calls the whole text is its first part's name.
            return plain
        name = name_for(self.page, places, kind, self.names.values())
        if column_heading(self.page, places[0].element):
            return name
        if column is self.title and kind == "text":
            return name if _TITLE.search(name) else "title"
        is_neighbour = name.partition("_")[0] in self.data  # Another column's value, taken for this one's label.
        is_vague = _NUMBERED.fullmatch(name) and plain in ("address", "size")
        return plain if is_neighbour or is_vague or (plain == "rank" and name.startswith(("text", "number"))) else name


def is_group(column: TableColumn) -> bool:
    """A list of records that is most of what its parent holds."""
    holder = column.line[0].cells if column.line else {}
    size = sum(node.size for cell in column.slot.cells.values() for node in cell)
    return len(column.inner) > 1 and 2 * size > sum(cell[0].size for cell in holder.values())


def _merit(link: TableColumn) -> int:
    """The main link has the most words of its own, best in a heading."""
    is_heading = link.inside(HEADINGS) or any(slot.tag in HEADINGS for slot in link.slot.children)
    return (1 + is_heading) * sum(min(len(text), 30) for text in _captions(link))


def _captions(link: TableColumn) -> set[str]:
    return {text for place in link.places.values() if not (text := visible_text(place.node)).startswith("http")}


def _of_texts(texts: list[str], kind: ValueType) -> str:
    if is_rank(texts):
        return "rank"
    if kind != "text":
        return {"money": "price", "integer": "number"}.get(kind, kind)
    if all(text.startswith(("http://", "https://", "www.")) for text in texts):
        return "address"
    return "size" if all(_SIZE.fullmatch(text) for text in texts) else "text"


def _tidied(words: str) -> str:
    return " ".join(re.findall(r"\w+", words.lower())[:3])


def _named_list(column: TableColumn, page: Page, taken: list[str]) -> TableColumn:
    name = record_name(column.slot.cells.values(), within=True)
    inner = named(column.inner, page, taken, name)
    if len(inner) == 1 and not inner[0].inner:  # A list of plain values goes by their name.
        return replace(column, inner=tuple(inner), name=inner[0].name)
    taken.append(unique_name(f"{name}s" if name.isascii() and name[-1] not in "sxyfh" else f"{name} list", taken))
    return replace(column, inner=tuple(inner), name=taken[-1])


def record_name(records: Iterable[Sequence[NodeStats]], within: bool = False) -> str:
    """`within` another record, they must not take that one's name."""
    firsts = [record[0] for record in islice(records, 5) if record[0].tag is not TEXT]
    pages = [node.element.closest("html") for node in firsts]
    firsts = firsts[: pages.count(pages[0])] if pages else []  # Those of the first page.
    is_marked = any(
        node.classes or (node.parent and node.parent.classes and node.parent.tag in ("ul", "ol")) for node in firsts
    )
    return bucket_name([node.element for node in firsts]) if is_marked or not within else "item"
