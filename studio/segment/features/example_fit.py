"""The features of a segmentation around examples: how well it repeats, and whether it is at the right level."""

import math
from collections.abc import Callable

from studio.features import HEADINGS, class_stems
from studio.page import BLOCKS, Element
from studio.segment.candidates.elements import ElementSegmentation
from studio.segment.candidates.separators import SeparatorSegmentation
from studio.segment.candidates.transposed import TransposedSegmentation
from studio.segment.examples import ExampleSegmentation
from studio.segment.features.nesting import Nesting
from studio.segment.features.wrong_level import GROUP_FAULTS, ITEM_TAGS, SHARING_FAULTS, SPLITTING_FAULTS


def common_features(candidate: ExampleSegmentation) -> dict[str, float]:
    """Return the features that every candidate around examples has, whichever generator made it."""
    features = {"holds_examples": 1.0}
    if candidate.repeats:
        features["repeats"] = 1.0
        features["support"] = math.log(candidate.support)
        features["sure_records"] = math.log(max(candidate.sure_count, 1))
    return features


def element_features(nesting: Nesting) -> dict[str, float]:
    """Return the features of records that begin at an element."""
    candidate = nesting.candidate
    features = common_features(candidate)
    features["shares_values"] = bool(candidate.shared)
    features["shares_a_neighbour"] = nesting.shares_a_neighbour
    features |= _measure(GROUP_FAULTS, nesting)
    features |= _list_features(nesting) if candidate.repeats else _lone_record_features(nesting)
    if nesting.fuller:
        features |= _measure(SHARING_FAULTS, nesting)
    if nesting.splits_into_few:
        features |= _measure(SPLITTING_FAULTS, nesting)
    return features


def _measure(faults: tuple[Callable[[Nesting], bool], ...], nesting: Nesting) -> dict[str, float]:
    return {fault.__name__: fault(nesting) for fault in faults}


def _list_features(nesting: Nesting) -> dict[str, float]:
    """Return what makes the outermost element of each record win, unless an inner one gives more records."""
    return {"adds_little": nesting.adds_little, "splits_groups": len(nesting.splits)}


def _lone_record_features(nesting: Nesting) -> dict[str, float]:
    """Return what makes the innermost item that holds all the values win, on a page with a single record."""
    if nesting.candidate.shared or nesting.candidate.is_range:
        return {}
    return {"lone_element": 1, "lone_item": _is_an_item(nesting.start), "lone_depth": len(nesting.coarser)}


def _is_an_item(element: Element) -> bool:
    is_named_block = element.tag in BLOCKS and element.tag not in HEADINGS and bool(class_stems(element))
    return element.tag in ITEM_TAGS or is_named_block


def separator_features(candidate: SeparatorSegmentation, rival: ElementSegmentation | None) -> dict[str, float]:
    """Return the features of records between separators. `rival` is the best candidate by elements.

    <a>Salt</a> by Ann<br>
    <a>Up</a><br>              The links begin these records as well as the breaks part them.
    """
    has_whole_rival = rival is not None and rival.repeats and not rival.shared
    return common_features(candidate) | {
        "separated": 1,
        "splits_groups": rival.features.get("splits_groups", 0) if rival else 0,  # It splits them as its rival does.
        "separated_text": candidate.starts_with_text,
        "breaks_between_elements": candidate.step == "br" and not candidate.starts_with_text and has_whole_rival,
    }


def transposed_features(candidate: TransposedSegmentation, rival: ElementSegmentation | None) -> dict[str, float]:
    """Return the features of records across lists. `rival` is the best candidate by elements."""
    by_chance = rival is not None and _is_transposed_by_chance(candidate, rival)
    return common_features(candidate) | {"transposed": 1, "transposed_by_chance": by_chance}


def _is_transposed_by_chance(candidate: TransposedSegmentation, plain: ElementSegmentation) -> bool:
    """Return whether the values also make a plain list, so that their equal indexes may mean nothing.

    <tr><td>Ann <td>Bo
    <tr><td>Cy  <td>Di         The rows are as good a list as the columns.
    """
    first = candidate.examples[0]
    examples_share_a_list = len({start.parent for start in candidate.starts}) < len(candidate.starts)
    if not plain.repeats or plain.shared or examples_share_a_list or not first.partners:
        return False
    return not (plain.is_range and (first.is_labelled or first.is_gallery or plain.sure_count < 2))
