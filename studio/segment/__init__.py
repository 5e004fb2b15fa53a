"""Where a list's records begin and end, for learning, discovery and repair.

The decision has three steps, whatever the evidence:

1. The generators in `candidates/` propose `Segmentation`s: elements, ranges of siblings, periods, text between
   separators, and records across lists.
2. The functions in `features/` measure each one, under names.
3. The score is the sum of the features times their weights in `weights.py`, and the highest wins.

`example_search.py` does this around a user's examples, and `page_search.py` on a page alone. Repair adds features
that compare a candidate with the remembered list. For a layout that no candidate fits, add a generator; where the
wrong candidate wins, add a feature and its weight.
"""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.segment.candidates.around_values import GroupedSegmentation, RecordGroups, groups_around_values
    from studio.segment.candidates.elements import ElementSegmentation, counterpart
    from studio.segment.candidates.separators import SeparatorSegmentation
    from studio.segment.candidates.transposed import list_label, partner_of, record_beside
    from studio.segment.example_search import segment_by_examples
    from studio.segment.examples import ExampleSegmentation, Seed
    from studio.segment.page_search import distinct_lists, find_lists, page_candidates
    from studio.segment.region import Region, SiblingRange, nodes_of, signature_of
    from studio.segment.segmentation import Record, Segmentation
    from studio.segment.similarity.records import RecordSimilarity
    from studio.segment.similarity.sections import is_aside
    from studio.segment.similarity.signature import jaccard
    from studio.segment.weights import ANCHOR_COLUMN
else:
    __getattr__ = lazy_names(__name__)

__all__ = [
    "ANCHOR_COLUMN",
    "ElementSegmentation",
    "ExampleSegmentation",
    "GroupedSegmentation",
    "Record",
    "RecordGroups",
    "RecordSimilarity",
    "Region",
    "Seed",
    "Segmentation",
    "SeparatorSegmentation",
    "SiblingRange",
    "counterpart",
    "distinct_lists",
    "find_lists",
    "groups_around_values",
    "is_aside",
    "jaccard",
    "list_label",
    "nodes_of",
    "page_candidates",
    "partner_of",
    "record_beside",
    "segment_by_examples",
    "signature_of",
]
