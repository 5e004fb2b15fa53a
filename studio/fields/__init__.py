"""Whether some values are the same field as a property's examples.

A `Target` is what is known of the property, and a `FieldCandidate` a column of values on a page. Each named feature
compares the two in one respect. `weigh` adds the features up by a table of weights.py, and the sum less
`threshold_of` is the logarithm of the odds that the candidate is the field.
"""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.fields.candidate import FieldCandidate, Origin, Values
    from studio.fields.paths import same_marks
    from studio.fields.scoring import FIELD_FEATURES, QUICK, SLOW, threshold_of, weigh, weights_for
    from studio.fields.target import Target, record_count
    from studio.fields.text_similarity import ratio, same_label
    from studio.fields.threshold import THRESHOLD
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "candidate": ["FieldCandidate", "Origin", "Values"],
            "paths": ["same_marks"],
            "scoring": ["FIELD_FEATURES", "QUICK", "SLOW", "threshold_of", "weigh", "weights_for"],
            "target": ["Target", "record_count"],
            "text_similarity": ["ratio", "same_label"],
            "threshold": ["THRESHOLD"],
        },
    )

__all__ = [
    "FIELD_FEATURES",
    "QUICK",
    "SLOW",
    "THRESHOLD",
    "FieldCandidate",
    "Origin",
    "Target",
    "Values",
    "ratio",
    "record_count",
    "same_label",
    "same_marks",
    "threshold_of",
    "weigh",
    "weights_for",
]
