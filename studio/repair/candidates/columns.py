"""The columns of values that a set of records offers, any of which may be a property's new home."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from studio.features import (
    HEADINGS,
    Sighting,
    Statement,
    features_of,
    innermost,
    squeezed,
)
from studio.fields import FieldCandidate, Origin, Values
from studio.learn import ColumnSample, ValueLocation, name_columns
from studio.page import BLOCKS, Document, Element, Node, Page
from studio.repair.candidates.cells import Cell, Cells, keyed
from studio.repair.candidates.cuts import column_cuts
from studio.repair.candidates.kinds import kind_of
from studio.repair.candidates.roles import Roles
from studio.repair.limits import REPAIR_ELEMENTS, REPAIR_RECORD_ELEMENTS
from studio.segment import Record

_SCOPES = 4  # Levels above a repeated value at which its list may end.
_BLOCKS = ", ".join(sorted(BLOCKS - {"br", "hr"}))
_HEADING_DISTANCE = 200  # Siblings that are passed in search of a group's heading.


@dataclass(eq=False)
class Candidate(FieldCandidate):
    """The locations and their texts, by record number. The old rule's own column has texts, and nodes at most."""

    record_set: "RecordSet"
    places: Mapping[int, Sequence[ValueLocation]]
    texts: Mapping[int, Sequence[str]]
    is_address: bool = False
    origin: Origin = "page"

    @cached_property
    def sightings(self) -> list[Sighting]:
        page, records = self.record_set.page, self.record_set.records
        firsts = [(at, places[0]) for at, places in self.places.items()]
        return [Sighting(page, records[at], one.node, self.texts[at], _is_shown(one)) for at, one in firsts]

    @property
    def record_count(self) -> int:
        return len(self.record_set.records)

    @property
    def whole_share(self) -> float:
        return sum(places[0].is_whole for places in self.places.values()) / len(self.places)

    @property
    def attribute(self) -> str | None:
        return self._first_place.attribute

    @property
    def is_image(self) -> bool:
        return self._first_place.is_image

    @cached_property
    def stated_at(self) -> Sequence[str]:
        return self.record_set.stated.get(self.values, ())

    @property
    def page_title(self) -> str:
        return self.record_set.title

    @cached_property
    def kind(self) -> str:
        """What it plainly holds: "link", "image", "date", "price" and so on; empty for any other text."""
        if self.is_address:
            return "image" if self.is_image or self.attribute == "src" else "link"
        return kind_of(self.every)

    @cached_property
    def is_fixed(self) -> bool:
        """Whether it is the same in every record: a label, a button, or the highlighted word of a search."""
        return len(self.texts) > 2 and len(set(map(str.casefold, self.every))) == 1

    @cached_property
    def joins_blocks(self) -> bool:
        """Whether its first value is the text of several blocks."""
        place = self._first_place
        if not (_is_shown(place) and place.is_uncut_element):
            return False
        texts = {squeezed(block.text) for block in place.element.select(_BLOCKS)}
        return bool(texts - {"", squeezed(place.node.text)})

    @cached_property
    def parts(self) -> list["Candidate"]:
        """The columns that can be cut from it."""
        cuts = [] if self.joins_blocks else column_cuts(self.every)
        return list({part.values: part for cut in cuts for part in self.cut(cut)}.values())

    def cut(self, cut: Callable[[str], str]) -> Iterator["Candidate"]:
        """Yield the column of what `cut` leaves of each text, unless that is all or nothing."""
        texts = {at: [part] for at, [text] in self.texts.items() if (part := cut(text).strip())}
        if texts and texts != self.texts:
            places = {at: [replace(self.places[at][0], part=part)] for at, [part] in texts.items()}
            yield replace(self, places=places, texts=texts, origin="part")

    @cached_property
    def column_sample(self) -> ColumnSample:
        firsts = [places[0] for places in self.places.values()]
        return ColumnSample(firsts, [texts[0] for texts in self.texts.values()])

    @cached_property
    def name(self) -> str:
        """What discovery would call it."""
        return name_columns(self.record_set.page, [self.column_sample])[self.column_sample]

    @property
    def _first_place(self) -> ValueLocation:
        return next(iter(self.places.values()))[0]


def _is_shown(place: ValueLocation) -> bool:
    return not (place.attribute or place.json or place.is_image)


@dataclass(eq=False)
class RecordSet:
    """Some records of one page, and the candidates in them. A single-record page has its document as the record."""

    page: Page
    records: Sequence[Record]
    reader: Cells = field(default_factory=Cells)

    @property
    def is_page(self) -> bool:
        return isinstance(self.records[0][0], Document)

    @cached_property
    def title(self) -> str:
        return self.page.title if self.is_page else ""

    @cached_property
    def cells(self) -> list[list[Cell]]:
        limit = REPAIR_ELEMENTS if self.is_page else REPAIR_RECORD_ELEMENTS
        return [self.reader.of(record, limit) for record in self.records]

    @cached_property
    def roles(self) -> Roles:
        return Roles(self.singles + self.group_headings)

    @cached_property
    def statements(self) -> list[Statement]:
        return list(features_of(self.page).statements) if self.is_page else []

    @cached_property
    def stated(self) -> dict[Values, list[str]]:
        """The addresses at which the page states each value for machines."""
        found: dict[Values, list[str]] = defaultdict(list)
        for statement in self.statements:
            found[((0, tuple(map(squeezed, statement.values))),)].append(statement.address)
        return dict(found)

    @cached_property
    def singles(self) -> list[Candidate]:
        """The candidates for a property with one value in each record."""
        if len(self.records) == 1:
            found = (self._candidate({0: [cell]}) for cell in self.cells[0])
            return [*_innermost(found), *self._stated(many=False)]
        columns: dict[Hashable, dict[int, list[Cell]]] = defaultdict(dict)
        for at, cells in enumerate(self.cells):
            for key, cell in keyed(cells):
                columns[key][at] = [cell]
        return self._distinct(columns.values())

    @cached_property
    def group_headings(self) -> list[Candidate]:
        """The column of the headings that the records stand under, if there are several. A value may have moved there.

        <h2>4 May 2024</h2> <ul><li>...</li><li>...</li></ul>
        <h2>9 May 2024</h2> <ul><li>...</li></ul>
        """
        headings = {
            at: one for at, record in enumerate(self.records) if (one := _heading_outside(record, self.records))
        }
        places = {at: [ValueLocation(heading)] for at, heading in headings.items() if heading.text.strip()}
        if len(places) == len(self.records) and len(set(headings.values())) > 1:
            return [Candidate(self, places, {at: [place.text] for at, [place] in places.items()})]
        return []

    @cached_property
    def lists(self) -> list[Candidate]:
        """The candidates for a property with several."""
        columns: dict[Hashable, dict[int, list[Cell]]] = defaultdict(lambda: defaultdict(list))
        for at, cells in enumerate(self.cells):
            for cell in cells:
                for key in self._list_keys(cell):
                    columns[key][at].append(cell)
        groups = [column for column in columns.values() if any(len(cells) > 1 for cells in column.values())]
        return [*self._distinct(groups), *self._stated(many=True)]

    def _list_keys(self, cell: Cell) -> Iterator[Hashable]:
        yield "route", cell.route
        yield "tags", cell.tags
        if len(self.records) == 1:
            node = cell.place.node
            lowest = cell.kind == "element" and _is_lowest_block(node)
            for scope in islice(node.ancestors, _SCOPES):
                yield scope, "route", cell.route
                yield scope, "tags", cell.tags
                if lowest:  # A list with its subheadings.
                    yield scope

    def _distinct(self, columns: Iterable[Mapping[int, Sequence[Cell]]]) -> list[Candidate]:
        different = {tuple(id(cell) for cells in column.values() for cell in cells): column for column in columns}
        return list(_innermost(map(self._candidate, different.values())))

    def _candidate(self, column: Mapping[int, Sequence[Cell]]) -> Candidate:
        places = {at: [cell.place for cell in cells] for at, cells in column.items()}
        texts = {at: [cell.text for cell in cells] for at, cells in column.items()}
        return Candidate(self, places, texts, next(iter(column.values()))[0].is_address)

    def _stated(self, many: bool) -> Iterator[Candidate]:
        for address, node, values in self.statements:
            if many or len(set(values)) == 1:
                place = (
                    ValueLocation(node, json=address)
                    if node.tag == "script"
                    else ValueLocation(node, node.attr("content") and "content")
                )
                texts = values if many else values[:1]
                yield Candidate(self, {0: [place]}, {0: texts}, values[0].startswith(("http", "/")), "stated")


def _heading_outside(record: Record, records: Sequence[Record]) -> Element | None:
    """The nearest heading among the earlier siblings of the record or its ancestors that is unlike a record."""
    for level in islice((record[0], *record[0].ancestors), _SCOPES):
        for sibling in islice(level.previous_siblings, _HEADING_DISTANCE):
            if isinstance(sibling, Element) and sibling.tag in HEADINGS:
                return None if any(sibling in own for own in records) else sibling
    return None


def _is_lowest_block(node: Node) -> bool:
    return isinstance(node, Element) and node.tag in BLOCKS and not node.select_one(_BLOCKS)


def _innermost(candidates: Iterable[Candidate]) -> Iterable[Candidate]:
    """The candidates, with only the innermost of nested elements that have the same text."""
    found: dict[Hashable, Candidate] = {}
    for candidate in candidates:
        first = candidate.sightings[0]
        node = innermost(first.node, first.texts[0][:20]) if first.shown else first.node
        key = (candidate.values, node, first.shown)
        if key not in found or all(place.is_whole for places in candidate.places.values() for place in places):
            found[key] = candidate
    return found.values()
