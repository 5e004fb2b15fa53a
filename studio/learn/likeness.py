"""How much an element looks like the start of one of the example records."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from studio.learn.labels import is_named
from studio.learn.marks import kin, meaning, stable_id, words
from studio.learn.places import EMPHASIS, Place, common_ancestor, elements, is_blank, line_to, short_text
from studio.learn.shapes import Shape, is_figure
from studio.learn.tables import is_heading_row
from studio.page import BLOCKS, Element, Node, Text

Path = tuple[str, ...]
# What each difference takes from a weight of 1. Below 0, the element is better left out.
_OTHER_TAG, _OTHER_CLASS, _SOME_CLASS, _OTHER_LOOKS, _OTHER_SLOT = 0.9, 1.15, 0.6, 0.15, 0.2
_SETTING = 0.3
_ELSEWHERE = 1.25  # Differences count for more under another parent.
_NO_PIVOT, _NO_VALUES, _LACKS, _ADDS, _SHAPE, _SIZE = 0.65, 0.6, 0.7, 0.35, 0.6, 0.22
_STEP_ABOVE, _CLASS_ABOVE, _ID_ABOVE, _LOOKS_ABOVE, _SLOT_ABOVE, _FARTHER, _REGION = 0.3, 1.0, 0.95, 0.2, 0.3, 0.07, 1.2
_REGIONS = frozenset({"nav", "aside", "header", "footer", "thead", "tfoot", "select", "head"})
_HIGHLIGHTS = frozenset({"b", "i", "em", "strong", "mark", "br", "wbr", "script", "sup", "sub"})
_FORMATTING = frozenset({"font", "nobr", "center", "big"})  # Old pages leave these open, so they pile up.
_FRAMES = frozenset(
    {"head", "header", "heading", "total", "totals", "footer", "pager", "pagination", "paging", "template"}
)
_INSERTS = frozenset(
    {"ad", "ads", "advert", "advertisement", "sponsor", "sponsored", "promo", "banner", "more", "divider"}
)
_LOOKS = ("width", "size", "align", "colspan", "face", "cellpadding")
_LOOKED_AT = 80  # Elements of each record.
_MANY = 600  # With more peers than this, those of one build get one weight.


class Seed(NamedTuple):
    """An example record: its first element, its siblings up to its last value, and its values, the first one first."""

    start: Element
    members: tuple[Node, ...]
    places: tuple[Place, ...]
    names: tuple[str, ...] = ()


class _Build(NamedTuple):
    paths: dict[Path, Element]
    size: float


class Likeness:
    def __init__(self, seeds: Sequence[Seed]) -> None:
        self.seeds = seeds
        self.parents = list(dict.fromkeys(seed.start.parent for seed in seeds if seed.start.parent))
        self.is_run = any(len(seed.members) > 1 for seed in seeds)
        self.builds = [_build(seed.members) for seed in seeds]
        self.fields = [[_field(seed, place) for place in seed.places] for seed in seeds]
        self.shapes = {field: Shape.of(self._texts(field)) for fields in self.fields for field in fields}
        self.is_inline = seeds[0].start.tag not in BLOCKS
        self.settings = [_setting(seed.start) for seed in seeds]
        self.period = self._period()
        self.where: dict[Node | None, float] = dict.fromkeys(self.parents, 0.0)
        self.lines: dict[Node, list[Element]] = {}
        self.forks = {parent: self._fork(parent) for parent in self.parents[:3]}
        self.slot = _same_slot([seed.start for seed in seeds]) if len(self.parents) > 1 else None

    def weights(self, contexts: Sequence[Node]) -> dict[Element, float]:
        """From -1 to 1, for the elements that come into question."""
        tags = {seed.start.tag for seed in self.seeds}
        peers = (
            [one for context in contexts for one in context.iter_elements() if one.tag in tags]
            if len(tags) > 1
            else [one for context in contexts for one in context.iter_elements(self.seeds[0].start.tag)]
        )
        peers = [peer for peer in peers if self._where(peer) < 1.6]
        if self.period:
            peers = self._in_phase(peers)
        known: dict[object, float] = {}
        found = {}
        for at, peer in enumerate(peers):
            plain = len(peers) > _MANY and 3 < at < len(peers) - 3
            key = (
                (peer.parent, peer.attr("class"), *(one.tag for one in islice(peer.iter_elements(), 30)))
                if plain
                else at
            )
            if key not in known:
                known[key] = max(-1.0, 1 - self._distance(peer) * (1 if peer.parent in self.parents else _ELSEWHERE))
            found[peer] = known[key]
        self._drop_nested(found)
        if self.is_inline:
            self._drop_boilerplate(found)
        inner = {one for seed in self.seeds for member in seed.members[1:] for one in elements([member])}
        return found | dict.fromkeys(inner & found.keys(), -1.0) | {seed.start: 1.0 for seed in self.seeds}

    def _drop_nested(self, found: dict[Element, float]) -> None:
        """Of two like elements, one inside the other, the likelier is the record. Replies may nest, by their class."""
        if kin(self.seeds[0].start) or self.seeds[0].start.tag in ("li", "article") or len(found) > _MANY:
            return
        for peer, weight in list(found.items()):
            for outer in (one for one in elements(peer.ancestors) if found.get(one, 0) > 0 < weight):
                if abs(found[outer] - weight) > 0.05:
                    found[min(peer, outer, key=found.__getitem__)] = -1.0

    def _drop_boilerplate(self, found: dict[Element, float]) -> None:
        """ "More" and "Cached" stand beside every result."""
        texts = {peer: short_text(peer) for peer, weight in found.items() if weight > 0}
        counts = Counter(texts.values())
        if all(counts[texts.get(seed.start, "")] < 3 for seed in self.seeds):
            found.update(
                {peer: -1.0 for peer, text in texts.items() if counts[text] >= 3 and text and found[peer] < 0.85}
            )

    def members(self, start: Element) -> list[Node]:
        """As far as its record would reach."""
        found: list[Node] = [start]
        left = self.period or 2 * max(sum(1 for _ in elements(seed.members)) for seed in self.seeds) + 2
        for sibling in start.next_siblings if self.is_run else ():
            left -= isinstance(sibling, Element)
            if not left or (not self.period and isinstance(sibling, Element) and self._could_start(sibling)):
                break
            found.append(sibling)
        return found

    def _texts(self, field: tuple[Path, str | None]) -> Iterator[str]:
        for build in self.builds:
            if field[0] in build.paths:
                yield _read(build.paths[field[0]], field[1])

    def _could_start(self, element: Element) -> bool:
        if not any(element.tag == seed.start.tag and kin(element) == kin(seed.start) for seed in self.seeds):
            return False
        return any(fields[0][0] in _build([element]).paths for fields in self.fields)

    def _period(self) -> int:
        """Where a record's later elements look like its first, only counting tells them apart."""
        if not any(self._could_start(one) for seed in self.seeds for one in elements(seed.members[1:])):
            return 0
        size = max(sum(1 for _ in elements(seed.members)) for seed in self.seeds)
        places = [_index(seed.start) for seed in self.seeds if seed.start.parent == self.parents[0]]
        apart = math.gcd(*(place - places[0] for place in places))
        siblings = list(islice(elements(self.seeds[0].start.next_siblings), 60))
        signs = [_sign(one) for one in (self.seeds[0].start, *siblings)]
        fitting = [period for period in range(size, size + 5) if apart % period == 0]
        return max(fitting or [size], key=lambda period: (round(_agreement(signs, period), 1), -period))

    def _in_phase(self, peers: list[Element]) -> list[Element]:
        phase = _index(self.seeds[0].start) % self.period
        parents = dict.fromkeys(peer.parent for peer in peers if peer.parent)
        starts = {one for parent in parents for one in islice(elements(parent), phase, None, self.period)}
        return [peer for peer in peers if peer in starts]

    def _distance(self, peer: Element) -> float:
        if self._is_stray(peer):
            return 2.0
        build = _build(self.members(peer))
        slot = _OTHER_SLOT * (self.slot is not None and _slot(peer) != self.slot)
        if self.is_inline and not kin(peer) & kin(self.seeds[0].start):
            setting = _setting(peer)
            slot += _SETTING * min(sum(map(_differ, setting, known)) for known in self.settings)
        return slot + min(self._from(at, peer, build) for at in range(len(self.seeds)))

    def _from(self, at: int, peer: Element, build: _Build) -> float:
        start, known, fields = self.seeds[at].start, self.builds[at], self.fields[at]
        shared = len(known.paths.keys() & build.paths.keys())
        structure = _LACKS * (1 - shared / len(known.paths)) + _ADDS * (1 - shared / len(build.paths))
        found = {field: build.paths.get(field[0]) or _roughly(build, field[0]) for field in fields}
        present = [field for field in fields if found[field]]
        texts = [(field, _read(element, field[1])) for field in present if (element := found[field])]
        structure += 0.1 * any(field[0] not in build.paths for field in present)
        content = structure + _NO_PIVOT * (fields[0] not in present) + _NO_VALUES * (1 - len(present) / len(fields))
        content += _SHAPE * sum(1 - self.shapes[field].likeness(text) for field, text in texts if text) / len(fields)
        content += _SIZE * max(abs(known.size - build.size) - 1.3, 0) + (not any(text for _, text in texts)) * 0.6
        mine, theirs, where = kin(start), kin(peer), self._where(peer)
        if mine & theirs:
            alike = len(mine & theirs) / len(mine)
            return (
                (1 - 0.55 * alike) * (content + min(where, 0.9))
                + (0.55 * where if where > 0.9 else 0)
                + 0.35 * (1 - alike)
                + 0.05 * bool(theirs - mine)
                + 0.3 * (start.tag != peer.tag)
            )
        own = 0.0 if mine == theirs else _OTHER_CLASS if mine and theirs else _SOME_CLASS
        own *= 0.45 if structure < 0.1 and (shared > 3 or (peer.tag == "tr" and shared > 2)) else 1.0
        numbered = re.search(r"\d", start.attr("id") or "") and _id_stem(start) not in ("", _id_stem(peer))
        own += _OTHER_CLASS * bool(numbered)
        own += _OTHER_TAG * (start.tag != peer.tag) + _OTHER_LOOKS * (_looks(start) != _looks(peer))
        return (
            own
            + self._where(peer)
            + content * (0.8 if peer.parent in self.parents and peer.tag in ("li", "article") else 1)
        )

    def _is_stray(self, peer: Element) -> bool:
        """A heading, a total, a note across the table, or something that its class calls an advert."""
        seed = self.seeds[0]
        own = {word for name in kin(peer) - kin(seed.start) for word in words(name)}
        own -= {word for one in self.seeds for name in kin(one.start) for word in words(name)}
        if own & _FRAMES or (own & _INSERTS and not kin(peer) & kin(seed.start)):
            return True
        cells, known = list(elements(islice(peer, 40))), list(elements(islice(seed.start, 40)))
        if peer.tag == "tr" and (is_heading_row(peer) > is_heading_row(seed.start) or _spans(cells) > _spans(known)):
            return True
        if len(known) < 2 or self.is_run or next(elements(peer.previous_siblings), None) is not None:
            return False
        texts = list(map(short_text, cells))
        named = sum(any(is_named(text, name) for name in seed.names) for text in texts if len(text) < 25)
        wordy = (
            peer.tag == "tr" and any(is_figure(short_text(cell)) for cell in known) and not re.search(r"\d", peer.text)
        )
        return wordy or (
            named > 0
            and 2 * named >= len(seed.names)
            and all(len(text) < 25 for text in texts)
            and ":" not in peer.text
            and peer.parent == seed.start.parent
            and not any(is_named(short_text(cell), name) for cell in known for name in seed.names)
        )

    def _where(self, peer: Element) -> float:
        parent = peer.parent
        if parent not in self.where:
            self.where[parent] = (
                min(self._apart(self._line(parent), own) for own in self.parents[:3]) if parent else 2.0
            )
        return self.where[parent]

    def _apart(self, line: list[Element], parent: Node) -> float:
        """How differently two holders sit in the page."""
        own = self._line(parent)
        if abs(len(line) - len(own)) > 4:
            return 2.0
        common = next(
            (at for at, pair in enumerate(zip(line, own, strict=False)) if pair[0] != pair[1]), min(len(line), len(own))
        )
        theirs, mine = line[common:], own[common:]
        distance = _STEP_ABOVE * Levenshtein.distance([one.tag for one in theirs], [one.tag for one in mine])
        distance += _REGION * bool(_REGIONS.intersection(one.tag for one in theirs) - {one.tag for one in mine})
        fork = self.forks[parent] if common else 0
        distance += _FARTHER * max(fork - common, 0)
        for height, (one, other) in enumerate(zip(theirs[::-1], mine[::-1], strict=False)):
            if distance < 1.6 and one.tag == other.tag:
                distance += _unlike(one, other)
                distance += _SLOT_ABOVE * (
                    len(own) - height - 1 > fork and one.tag == "td" and _slot(one) != _slot(other)
                )
        return distance

    def _fork(self, parent: Node) -> int:
        """The depth at which the examples on this page part."""
        together = [other for other in self.parents if self._line(other)[:1] == self._line(parent)[:1]]
        return len(self._line(common_ancestor(together))) if self._line(parent) else 0

    def _line(self, node: Node) -> list[Element]:
        """The elements down to the node, less those that only format."""
        if node not in self.lines:
            above = self.lines.get(node.parent) if node.parent else None
            steps = [node] if above is not None and isinstance(node, Element) else line_to(node, None)
            self.lines[node] = [*(above or ()), *(step for step in steps if step.tag not in _FORMATTING)]
        return self.lines[node]


def _spans(cells: Sequence[Element]) -> bool:
    return len(cells) == 1 and cells[0].attr("colspan") not in (None, "1")


def _id_stem(element: Element) -> str:
    return (
        re.sub(r"[\d_-]+", "", element.attr("id") or "")
        if stable_id(element) or re.fullmatch(r"\D{3,}\d+", element.attr("id") or "")
        else ""
    )


def _headings(table: Element) -> list[str]:
    return [
        short_text(cell)
        for row in islice(table.iter_elements("tr"), 1)
        if is_heading_row(row)
        for cell in elements(row)
    ]


def _unlike(one: Element, other: Element) -> float:
    mine, theirs = meaning(one), meaning(other)
    classes = (
        0.15 * (kin(one) != kin(other))
        if mine == theirs or mine & theirs
        else _CLASS_ABOVE * (1 if mine and theirs else 0.4)
    )
    ids = {_id_stem(one), _id_stem(other)}
    named = _ID_ABOVE * (len(ids) > 1) * (0.25 if mine & theirs else 1 if all(ids) else 0.5)
    headed = (
        one.tag == "table"
        and len(heads := _headings(one)) > 1
        and len(others := _headings(other)) > 1
        and heads[1:] != others[1:]
    )
    return classes + named + _REGION * headed + _LOOKS_ABOVE * (_looks(one) != _looks(other))


def _looks(element: Element) -> tuple[str | None, ...]:
    return tuple(map(element.attr, _LOOKS))


def _index(element: Element) -> int:
    return sum(1 for _ in elements(element.previous_siblings))


def _slot(element: Element) -> int:
    return sum(one.tag == element.tag for one in islice(elements(element.previous_siblings), 30))


def _same_slot(starts: Sequence[Element]) -> int | None:
    slots = set(map(_slot, starts))
    return slots.pop() if len(slots) == 1 else None


def _sign(element: Element) -> object:
    return (
        element.tag,
        kin(element),
        tuple(one.tag for one in islice(element.iter_elements(), 3)),
        is_figure(short_text(element)),
    )


def _agreement(signs: Sequence[object], period: int) -> float:
    pairs = list(zip(signs, signs[period:], strict=False))
    return sum(one == other for one, other in pairs) / len(pairs) if pairs else 0.0


def _build(members: Sequence[Node]) -> _Build:
    """The record's elements by their paths. Table cells are told apart by their place, since they all look alike."""
    paths: dict[Path, Element] = {}
    of: dict[Node | None, Path] = {}
    for at, member in enumerate(elements(members)):
        of[member] = ("+", _step(member.tag, kin(member))) if at else ()
        paths.setdefault(of[member], member)
        for inner in islice(member.iter_elements(), _LOOKED_AT):
            tag = inner.tag
            if ((tag in _FORMATTING or ":" in tag) and not kin(inner)) or (
                tag in _HIGHLIGHTS and _is_in_a_sentence(inner)
            ):
                of[inner] = of[inner.parent]
            else:
                step = f"td{_slot(inner)}" if tag == "td" else _step(tag, kin(inner))
                of[inner] = (*of[inner.parent], step)
                paths.setdefault(of[inner], inner)
    return _Build(
        paths,
        math.log2(8 + sum(len(short_text(member, 30)) for member in members if isinstance(member, Element | Text))),
    )


def _is_in_a_sentence(element: Element) -> bool:
    """Search engines set the query's words in bold."""
    parent = element.parent
    if element.tag in ("br", "script") or (isinstance(parent, Element) and parent.tag == "a"):
        return True
    return not len(element.select("a")) and all(
        isinstance(one, Text) and one.data.strip() for one in (element.previous_sibling, element.next_sibling)
    )


@lru_cache(maxsize=4096)
def _step(tag: str, classes: frozenset[str]) -> str:
    return f"{tag}.{min(classes)}" if classes else tag


def _roughly(build: _Build, path: Path) -> Element | None:
    """The element at that path, but for emphasis around it."""
    wanted = [step for step in path[:-1] if step not in EMPHASIS] + [*path[-1:]]
    return next(
        (
            one
            for known, one in build.paths.items()
            if known[-1:] == path[-1:] and [step for step in known[:-1] if step not in EMPHASIS] + [known[-1]] == wanted
        ),
        None,
    )


def _field(seed: Seed, place: Place) -> tuple[Path, str | None]:
    paths = {element: path for path, element in _build(seed.members).paths.items()}
    line = [place.element, *elements(place.element.ancestors)]
    return next((paths[one] for one in line if one in paths), ()), place.attribute or (
        "src" if place.is_image else None
    )


def _read(element: Element, attribute: str | None) -> str:
    return (element.attr(attribute) or "") if attribute else short_text(element, 12)


def _setting(element: Element) -> tuple[object, ...]:
    """A link in running text has little of its own, and is known by what stands around it. None is an edge."""
    sides = (
        next((node for node in side if not is_blank(node)), None)
        for side in (element.previous_siblings, element.next_siblings)
    )
    kinds = [node and (node.tag if isinstance(node, Element) else "#text") for node in sides]
    parent = element.parent.tag if isinstance(element.parent, Element) else ""
    return *kinds, parent, parent, tuple(name for name in element.attrs if name in ("class", "target", "name"))


def _differ(one: object, other: object) -> float:
    return 0.0 if one == other else 0.4 if one is None or other is None else 1.0
