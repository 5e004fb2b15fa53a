"""Whether some values are the same field as a property's examples.

A `Target` is what is known of the property, and a `FieldCandidate` a column of values on a page. Each named feature
compares the two in one respect. `weigh` adds the features up by a table of weights.py, and the sum less
`threshold_of` is the logarithm of the odds that the candidate is the field.

Within one template, where learning compares records, `markup_distance` does the same with finer features.
"""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.fields.candidate import FieldCandidate, Origin, Values
    from studio.fields.list_and_detail import ColumnSummary, detail_score
    from studio.fields.paths import same_marks, tags_in
    from studio.fields.same_page import ValueMarkup, cut_distance, markup_distance
    from studio.fields.scoring import FIELD_FEATURES, QUICK, SLOW, threshold_of, weigh, weights_for
    from studio.fields.target import Target, record_count
    from studio.fields.text_similarity import meanings_of, mentions, ratio, same_label
    from studio.fields.threshold import THRESHOLD
    from studio.fields.weights import SAME_PAGE, WORKING_RULE
else:
    __getattr__ = lazy_names(__name__)

__all__ = [
    "FIELD_FEATURES",
    "QUICK",
    "SAME_PAGE",
    "SLOW",
    "THRESHOLD",
    "WORKING_RULE",
    "ColumnSummary",
    "FieldCandidate",
    "Origin",
    "Target",
    "ValueMarkup",
    "Values",
    "cut_distance",
    "detail_score",
    "markup_distance",
    "meanings_of",
    "mentions",
    "ratio",
    "record_count",
    "same_label",
    "same_marks",
    "tags_in",
    "threshold_of",
    "weigh",
    "weights_for",
]
