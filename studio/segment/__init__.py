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
    from studio.segment.candidates.around_values import GroupedSegmentation as GroupedSegmentation
    from studio.segment.candidates.around_values import RecordGroups as RecordGroups
    from studio.segment.candidates.around_values import groups_around_values as groups_around_values
    from studio.segment.candidates.elements import ElementSegmentation as ElementSegmentation
    from studio.segment.candidates.elements import counterpart as counterpart
    from studio.segment.candidates.separators import SeparatorSegmentation as SeparatorSegmentation
    from studio.segment.candidates.transposed import list_label as list_label
    from studio.segment.candidates.transposed import partner_of as partner_of
    from studio.segment.candidates.transposed import record_beside as record_beside
    from studio.segment.example_search import segment_by_elements as segment_by_elements
    from studio.segment.example_search import segment_by_examples as segment_by_examples
    from studio.segment.examples import ExampleSegmentation as ExampleSegmentation
    from studio.segment.examples import Seed as Seed
    from studio.segment.page_search import distinct_lists as distinct_lists
    from studio.segment.page_search import find_lists as find_lists
    from studio.segment.page_search import page_candidates as page_candidates
    from studio.segment.region import Region as Region
    from studio.segment.region import SiblingRange as SiblingRange
    from studio.segment.region import nodes_of as nodes_of
    from studio.segment.region import signature_of as signature_of
    from studio.segment.segmentation import Record as Record
    from studio.segment.segmentation import Segmentation as Segmentation
    from studio.segment.similarity.records import RecordSimilarity as RecordSimilarity
    from studio.segment.similarity.signature import jaccard as jaccard
    from studio.segment.weights import ANCHOR_COLUMN as ANCHOR_COLUMN
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "candidates.around_values": ["RecordGroups", "GroupedSegmentation", "groups_around_values"],
            "candidates.elements": ["ElementSegmentation", "counterpart"],
            "candidates.separators": ["SeparatorSegmentation"],
            "candidates.transposed": ["list_label", "partner_of", "record_beside"],
            "example_search": ["segment_by_elements", "segment_by_examples"],
            "examples": ["ExampleSegmentation", "Seed"],
            "page_search": ["distinct_lists", "find_lists", "page_candidates"],
            "region": ["Region", "SiblingRange", "nodes_of", "signature_of"],
            "segmentation": ["Record", "Segmentation"],
            "similarity.signature": ["jaccard"],
            "weights": ["ANCHOR_COLUMN"],
            "similarity.records": ["RecordSimilarity"],
        },
    )
