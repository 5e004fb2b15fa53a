"""The named features of "is this the same field?", and their weighted sum."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from studio.fields import markup_features as markup
from studio.fields import structured_data_features as data
from studio.fields import value_features as values
from studio.fields import weights
from studio.fields.candidate import FieldCandidate
from studio.fields.target import Target
from studio.fields.threshold import THRESHOLD

Feature = Callable[[Target, FieldCandidate], float]
Found = TypeVar("Found", bound=FieldCandidate)


def _by_name(*features: Feature) -> dict[str, Feature]:
    return {feature.__name__: feature for feature in features}


def _has_origin(origin: str) -> Feature:
    return lambda target, found: found.origin == origin


# Cheap enough for every candidate on a page.
QUICK = {
    **_by_name(values.same_values, values.near_values, values.length, values.items, values.same_count),
    **_by_name(values.filled, values.variety, values.shape),
    **_by_name(markup.whole, markup.attribute, markup.marks, markup.own_marks, markup.tags, markup.own_tag),
    **_by_name(markup.role, markup.main_heading, markup.named, markup.aside),
    **_by_name(data.twin, data.stated, data.stated_by_name, data.stated_by_marks, data.in_title),
    **{f"from_{origin}": _has_origin(origin) for origin in ("rule", "stated", "steps", "part")},
}
# Only for a shortlist.
SLOW = {
    **_by_name(values.vocabulary, values.spelling),
    **_by_name(markup.text_before, markup.text_after, markup.heading, markup.labelled_by_name),
    **_by_name(markup.place, markup.hidden),
}
FIELD_FEATURES = QUICK | SLOW


def weights_for(target: Target, is_page: bool) -> Mapping[str, float]:
    """The table for a page's own value or for a list's column, by whether the target's values are readable."""
    if target.is_masked:
        return weights.MASKED_ALONE if is_page else weights.MASKED_COLUMN
    return weights.ALONE if is_page else weights.COLUMN


def weigh(
    features: Mapping[str, Callable[[Target, Found], float]], table: Mapping[str, float], target: Target, found: Found
) -> float:
    """The weighted sum of those of the features that the table gives a weight."""
    return sum(weight * feature(target, found) for name, feature in features.items() if (weight := table.get(name)))


def threshold_of(target: Target, table: Mapping[str, float]) -> float:
    """The sum at which a candidate is as likely to be the target as the target is to be gone."""
    return sum(table[name] * feature(target) for name, feature in THRESHOLD.items())
