"""One description of a page, for learning, discovery and repair.

Questions about one node or text are plain functions. What takes a pass over the whole page is on `features_of(page)`,
which computes it once.
"""

from studio.features.boilerplate import BOILERPLATE, BOILERPLATE_TAGS, in_boilerplate, is_boilerplate, names_boilerplate
from studio.features.classes import (
    class_stems,
    is_generated,
    is_state,
    is_utility,
    module_stem,
    semantic_classes,
    split_words,
    stable_classes,
    stable_id,
)
from studio.features.headings import column_heading, heading_above, heading_at, is_heading_row
from studio.features.labels import (
    COLONS,
    LIKELY,
    LONGEST_LABEL,
    SURE,
    UNLIKELY,
    Label,
    ends_with_colon,
    icons_before,
    label_before,
    label_of,
    labels_in,
    leading_label,
    mentions_name,
    split_label,
    trailing_label,
    without_colon,
)
from studio.features.nodes import element_of, elements, is_blank, nodes_beside, short_text
from studio.features.page_features import features_of
from studio.features.page_stats import SKIPPED, TEXT, NodeStats, PageStats, Signature, is_spacer
from studio.features.structured_data import Statement, json_leaves, stated_name, stated_type
from studio.features.tags import EMPHASIS, HEADINGS, TEXT_STYLES, TITLE_TAGS
from studio.features.value_shapes import ValueShape, character_pattern, is_figure

__all__ = [
    "BOILERPLATE",
    "BOILERPLATE_TAGS",
    "COLONS",
    "EMPHASIS",
    "HEADINGS",
    "LIKELY",
    "LONGEST_LABEL",
    "SKIPPED",
    "SURE",
    "TEXT",
    "TEXT_STYLES",
    "TITLE_TAGS",
    "UNLIKELY",
    "Label",
    "NodeStats",
    "PageStats",
    "Signature",
    "Statement",
    "ValueShape",
    "character_pattern",
    "class_stems",
    "column_heading",
    "element_of",
    "elements",
    "ends_with_colon",
    "features_of",
    "heading_above",
    "heading_at",
    "icons_before",
    "in_boilerplate",
    "is_blank",
    "is_boilerplate",
    "is_figure",
    "is_generated",
    "is_heading_row",
    "is_spacer",
    "is_state",
    "is_utility",
    "json_leaves",
    "label_before",
    "label_of",
    "labels_in",
    "leading_label",
    "mentions_name",
    "module_stem",
    "names_boilerplate",
    "nodes_beside",
    "semantic_classes",
    "short_text",
    "split_label",
    "split_words",
    "stable_classes",
    "stable_id",
    "stated_name",
    "stated_type",
    "trailing_label",
    "without_colon",
]
