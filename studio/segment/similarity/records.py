"""How much an element resembles the start of one of the example records.

Every element of the examples' tag whose ancestors are like theirs is a *peer*. Its distance from the nearest example
adds up the differences in its own markup, in its content and in its ancestors; its weight is 1 less that distance.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice

from studio.features import ValueShape, class_stems, elements, has_digit, is_blank, line_to, semantic_classes
from studio.page import BLOCKS, Element, Node
from studio.segment.candidates.periods import in_phase, period_of
from studio.segment.examples import Seed
from studio.segment.limits import SHAPING_EXAMPLES
from studio.segment.similarity.ancestors import FAR, AncestorDistance, id_stem
from studio.segment.similarity.copies import copies
from studio.segment.similarity.false_records import is_false_record, nested_doubles, repeated_links, rivals_for_a_value
from studio.segment.similarity.sections import is_aside
from studio.segment.similarity.signature import RecordSignature, ValuePath, index_of_type, presentation_of
from studio.segment.similarity.table_rows import DataRow
from studio.segment.weights import RECORD_DISTANCE as COST
from studio.segment.weights import RECORD_DISTANCE_FACTORS as FACTOR
from studio.segment.weights import SECTION_LIMITS

_MANY = 600  # With more peers than this, those of one outline get one weight,
_ENDS = 3  # but for so many at each end, where headings and totals stand.
_USUAL_SIZES = 1.3  # Doublings of a record's text that cost nothing.
_SAME_STRUCTURE = 0.1  # The distance up to which two structures count as one.
_OTHER_PART_OF_PAGE = 0.9  # The distance of ancestors beyond which the same class forgives nothing of it.
_OTHER_SIZE = 5  # A block with this many times the text of a seed, or so much less, is not compared.
_SHORT_TEXT = 20  # Characters added to each size, since short texts differ by large factors.
_SURE_RANGE, _DOUBTFUL_MEMBER = 0.7, 0.3  # Similarities.
_HOPELESS = 1.2  # A peer whose tag, classes and ancestors alone are this distant is not looked into.

SignatureOf = Callable[[tuple[Node, ...]], RecordSignature]


class RecordSimilarity:
    """Compares elements with the seeds. Several may share a `signature_of` that remembers its results."""

    def __init__(self, seeds: Sequence[Seed], signature_of: SignatureOf = RecordSignature.of) -> None:
        self._signature_of = signature_of
        self.first_values: dict[Element, Element] = {}  # Of each peer that has one.
        self.seeds = seeds = seeds[:SHAPING_EXAMPLES]
        self.parents = list(dict.fromkeys(seed.start.parent for seed in seeds if seed.start.parent))
        self.is_range = any(len(seed.members) > 1 for seed in seeds)
        self._ancestors = AncestorDistance(self.parents)
        self._is_inline = seeds[0].start.tag not in BLOCKS
        self._signatures = [signature_of(seed.members) for seed in seeds]
        self._is_distinctive = len(self._signatures[0].paths) >= SECTION_LIMITS["distinctive_paths"]
        self._data_row = DataRow(seeds[0].start) if seeds[0].start.tag == "tr" and not self.is_range else None
        self._value_paths = [
            list(map(signature.path_to, seed.values)) for seed, signature in zip(seeds, self._signatures, strict=True)
        ]
        self._shapes = {path: self._shape_at(path) for paths in self._value_paths for path in paths}
        self._surroundings = [_surroundings(seed.start) for seed in seeds]
        needs_counting = any(self._could_start(member) for seed in seeds for member in elements(seed.members[1:]))
        self.period = period_of(seeds) if needs_counting else 0
        indexes = {index_of_type(seed.start) for seed in seeds}
        # The index of every seed among its siblings, if they have one index under different parents.
        self.common_index = indexes.pop() if len(self.parents) > 1 and len(indexes) == 1 else None

    def weights(self, contexts: Sequence[Node]) -> dict[Element, float]:
        """Return the similarity of each peer in the contexts, from -1 to 1. Below 0, it is better left out."""
        start, weights = self.seeds[0].start, self._weigh(self._peers(contexts))
        unwanted = [member for seed in self.seeds for member in elements(seed.members[1:]) if member in weights]
        may_nest = class_stems(start) or start.tag in ("li", "article")  # As replies do.
        if not may_nest and len(weights) <= _MANY:
            unwanted += nested_doubles(weights)
        if self.is_range and len(weights) <= _MANY:
            unwanted += self._inside_surer_ranges(weights)
        unwanted += rivals_for_a_value(weights, self.first_values)
        if self._is_inline:
            unwanted += repeated_links(weights, self.seeds)
        if len(weights) <= _MANY:
            kept = weights.keys() - unwanted
            records = (peer for peer, weight in weights.items() if weight > 0 and peer in kept)
            unwanted += copies(records, [seed.start for seed in self.seeds])
        return weights | dict.fromkeys(unwanted, -1.0) | {seed.start: 1.0 for seed in self.seeds}

    def members(self, start: Element) -> list[Node]:
        """Return the nodes of the record that would begin at this element."""
        members: list[Node] = [start]
        if not self.is_range:
            return members
        room = self.period or 2 * max(len(list(elements(seed.members))) for seed in self.seeds) + 2
        for sibling in start.next_siblings:
            if isinstance(sibling, Element):
                room -= 1
                if not room or (not self.period and self._could_start(sibling)):
                    break
            members.append(sibling)
        return members

    def _inside_surer_ranges(self, weights: dict[Element, float]) -> list[Element]:
        """Return the doubtful peers that are later members of a sure record, as a title's link is after an icon's."""
        sure = (peer for peer, weight in weights.items() if weight >= _SURE_RANGE)
        members = (member for peer in sure for member in elements(self.members(peer)[1:]))
        return [member for member in members if 0 < weights.get(member, 0) < _DOUBTFUL_MEMBER]

    def _peers(self, contexts: Sequence[Node]) -> list[Element]:
        tags = dict.fromkeys(seed.start.tag for seed in self.seeds)
        tagged: Iterator[Element] = (
            element for context in contexts for tag in tags for element in context.iter_elements(tag)
        )
        if self.seeds[0].start.tag == "div" and not self.is_range:
            tagged = self._of_like_size(tagged)
        peers = [peer for peer in tagged if self._ancestors.of(peer, self._has_same_classes(peer)) < FAR]
        return in_phase(peers, self.seeds[0].start, self.period) if self.period else peers

    def _of_like_size(self, blocks: Iterable[Element]) -> Iterator[Element]:
        """Yield the blocks that are beside a seed, are named like one, or have roughly as much text.

        A page has thousands of `div`s, and their ancestors are slow to compare.
        """
        starts = [seed.start for seed in self.seeds]
        names = frozenset().union(*map(semantic_classes, starts))
        sizes = [_text_size(start) for start in starts]
        least, most = min(sizes) / _OTHER_SIZE, max(sizes) * _OTHER_SIZE
        for block in blocks:
            if least <= _text_size(block) <= most or names & class_stems(block) or block.parent in self.parents:
                yield block

    def _has_same_classes(self, peer: Element) -> bool:
        """Return whether the peer has the classes of a seed that is distinctive, or like the seed has none."""
        if not self._is_distinctive:
            return False
        classes, peer_classes = class_stems(self.seeds[0].start), class_stems(peer)
        return classes == peer_classes or (classes < peer_classes and bool(semantic_classes(self.seeds[0].start)))

    def _weigh(self, peers: list[Element]) -> dict[Element, float]:
        known: dict[Hashable, float] = {}
        weights = {}
        for at, peer in enumerate(peers):
            key = self._outline(peer) if len(peers) > _MANY and _ENDS < at < len(peers) - _ENDS else at
            if key not in known:
                factor = 1 if peer.parent in self.parents else FACTOR["other_parent"]
                known[key] = max(-1.0, 1 - factor * self._distance(peer))
            weights[peer] = known[key]
        return weights

    def _outline(self, peer: Element) -> Hashable:
        """Return a cheap summary of the peer, which is equal for the rows of a long, regular list."""
        column = index_of_type(peer) if peer.tag == "td" else 0
        inner_tags = (inner.tag for inner in islice(peer.iter_elements(), 30))
        return self._ancestors.of(peer), column, peer.attr("class"), *inner_tags

    def _shape_at(self, value: ValuePath) -> ValueShape:
        return ValueShape.of(value.read(one.paths[value.path]) for one in self._signatures if value.path in one.paths)

    def _could_start(self, element: Element) -> bool:
        """Return whether the element has a seed's tag and classes, and holds what could be its first value."""
        starts = (seed.start for seed in self.seeds)
        if not any(element.tag == start.tag and class_stems(element) == class_stems(start) for start in starts):
            return False
        paths = self._signature_of((element,)).paths
        if element.tag == "a" and all(_is_picture(element) != _is_picture(seed.start) for seed in self.seeds):
            return False
        return any(values[0].path in paths for values in self._value_paths)

    def _distance(self, peer: Element) -> float:
        """Return the peer's distance from the nearest seed."""
        if self._is_hopeless(peer) or is_false_record(peer, self.seeds):
            return COST["false_record"]
        distance = 0.0
        if self.common_index is not None and self.common_index != index_of_type(peer):
            distance += COST["other_index"]
        if self._is_inline and not class_stems(peer) & class_stems(self.seeds[0].start):
            around = _surroundings(peer)
            distance += min(sum(map(_neighbour_distance, around, known)) for known in self._surroundings)
        signature = self._signature_of(tuple(self.members(peer)))
        if first_value := signature.find(self._value_paths[0][0].path):
            self.first_values[peer] = first_value
            if _lies_in_aside(first_value, peer) and not _lies_in_aside(
                self.seeds[0].values[0].element, self.seeds[0].start
            ):
                distance += COST["value_in_aside"]
        return distance + min(self._distance_from(at, peer, signature) for at in range(len(self.seeds)))

    def _is_hopeless(self, peer: Element) -> bool:
        starts = [seed.start for seed in self.seeds]
        if peer.tag == "tr" or any(class_stems(start) & class_stems(peer) for start in starts):
            return False
        least = min(_markup_distance(start, peer, same_structure=True) for start in starts)
        return least + self._ancestors.of(peer, self._has_same_classes(peer)) > _HOPELESS

    def _distance_from(self, seed_index: int, peer: Element, signature: RecordSignature) -> float:
        start, known = self.seeds[seed_index].start, self._signatures[seed_index]
        common, of_known, of_own = known.overlap(signature)
        structure = COST["lacks_elements"] * (1 - of_known) + COST["adds_elements"] * (1 - of_own)
        content = structure + self._value_distance(self._value_paths[seed_index], signature)
        content += COST["other_size"] * max(abs(known.size - signature.size) - _USUAL_SIZES, 0)
        is_sibling = peer.parent in self.parents
        is_telling = common > 3 or (common == 3 and _is_like_row(peer, start, is_sibling))
        same_structure = structure < _SAME_STRUCTURE and is_telling
        is_distinctive = self._has_same_classes(peer) and (same_structure or bool(semantic_classes(start)))
        ancestors = self._ancestors.of(peer, is_distinctive)
        if self._data_row and self._data_row.is_like(peer):
            return ancestors + FACTOR["data_row"] * (content + _markup_distance(start, peer, same_structure))
        if class_stems(start) & class_stems(peer):
            return _distance_with_common_class(start, peer, content, ancestors)
        if is_sibling and peer.tag in ("li", "article"):
            content *= FACTOR["sibling_item"]
        return _markup_distance(start, peer, same_structure) + ancestors + content

    def _value_distance(self, values: Sequence[ValuePath], signature: RecordSignature) -> float:
        """Return the cost of the seed's values that the peer lacks, or has in another shape or place."""
        texts = {value: value.read(element) for value in values if (element := signature.find(value.path))}
        missing = sum(value not in texts for value in values)
        unlike = sum(1 - self._shapes[value].likeness(texts[value]) for value in values if texts.get(value))
        distance = (COST["missing_values"] * missing + COST["other_value_shapes"] * unlike) / len(values)
        if values[0] not in texts:
            distance += COST["no_first_value"]
        if not any(texts.values()):
            distance += COST["no_values"]
        if any(value.path not in signature.paths for value in texts):
            distance += COST["moved_value"]
        return distance


def _text_size(block: Element) -> int:
    return len(block.text.strip()) + _SHORT_TEXT


def _is_like_row(peer: Element, start: Element, is_sibling: bool) -> bool:
    """Return whether the peer is a table row, or a sibling that does not lack the seed's figures as a notice would."""
    return peer.tag == "tr" or (is_sibling and (has_digit(peer.text) or not has_digit(start.text)))


def _is_picture(link: Element) -> bool:
    return not any(link.stripped_strings) and link.select_one("img") is not None


def _lies_in_aside(value: Element, start: Element) -> bool:
    """Return whether a text's element lies in a carousel within the record. A record may have a carousel of images."""
    return value.tag != "img" and any(map(is_aside, line_to(value, start.parent)[1:])) and any(value.stripped_strings)


def _distance_with_common_class(start: Element, peer: Element, content: float, ancestors: float) -> float:
    """Return the distance of a peer that shares a class with the seed.

    The class forgives part of the other differences, but not that the peer lies in another part of the page.
    """
    classes, peer_classes = class_stems(start), class_stems(peer)
    share = len(classes & peer_classes) / len(classes)
    distance = (1 - FACTOR["forgiven"] * share) * (content + min(ancestors, _OTHER_PART_OF_PAGE))
    distance += COST["lacks_classes"] * (1 - share)
    if ancestors > _OTHER_PART_OF_PAGE:
        distance += FACTOR["forgiven"] * ancestors
    if peer_classes - classes:
        distance += COST["adds_classes"]
    if start.tag != peer.tag:
        distance += COST["other_tag_same_class"]
    return distance


def _markup_distance(start: Element, peer: Element, same_structure: bool) -> float:
    """Return the distance between the tags and attributes of two elements that share no class."""
    classes, peer_classes = class_stems(start), class_stems(peer)
    distance = 0.0
    if classes != peer_classes:
        distance = COST["other_class"] if classes and peer_classes else COST["class_on_one"]
    if same_structure:  # Striped rows have two classes in turn.
        distance *= FACTOR["same_structure"]
    if re.search(r"\d", start.attr("id") or "") and id_stem(start) not in ("", id_stem(peer)):
        distance += COST["other_id_series"]
    if start.tag != peer.tag:
        distance += COST["other_tag"]
    if presentation_of(start) != presentation_of(peer):
        distance += COST["other_presentation"]
    return distance


def _surroundings(element: Element) -> tuple[Hashable, ...]:
    """Return the tags beside and above an inline element, and its telling attributes. None is the parent's edge.

    A link in running text has little else to be known by. The parent is there twice, since it says most.
    """
    sides = (element.previous_siblings, element.next_siblings)
    beside = (next((getattr(node, "tag", "#text") for node in side if not is_blank(node)), None) for side in sides)
    parent = getattr(element.parent, "tag", "")
    return *beside, parent, parent, tuple(name for name in element.attrs if name in ("class", "target", "name"))


def _neighbour_distance(one: Hashable, other: Hashable) -> float:
    if one == other:
        return 0.0
    return COST["neighbour_on_one"] if one is None or other is None else COST["other_neighbour"]
