"""One description of a page, for learning, discovery and repair.

Questions about one node or text are plain functions. What takes a pass over the whole page is on `features_of(page)`,
which computes it once.
"""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.features.boilerplate import (
        in_boilerplate,
        in_consent_banner,
        is_boilerplate,
    )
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
    from studio.features.fingerprint.column_shape import MEASURES, ColumnShape
    from studio.features.fingerprint.columns import Sighting, fingerprint_of
    from studio.features.fingerprint.layout import layout_of, layout_similarity
    from studio.features.fingerprint.properties import remember, remember_at
    from studio.features.fingerprint.surroundings import heading_of, innermost, path_of
    from studio.features.headings import (
        column_heading,
        grid_cell,
        heading_above,
        heading_at,
        is_heading_row,
        may_have_headings,
    )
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
    from studio.features.nodes import (
        child_towards,
        common_ancestor,
        element_of,
        elements,
        holds,
        is_blank,
        line_to,
        nodes_beside,
        position,
        short_text,
    )
    from studio.features.page_features import features_of
    from studio.features.page_stats import SKIPPED, TEXT, NodeStats, PageStats, Signature
    from studio.features.prices import amounts_in, is_amount, is_former_amount
    from studio.features.samples import abridged, spread, squeezed
    from studio.features.structured_data import Statement, json_leaves, stated_name, stated_type
    from studio.features.tags import EMPHASIS, HEADINGS, TEXT_STYLES, TITLE_TAGS
    from studio.features.value_shapes import ValueShape, character_pattern, has_digit, is_figure
else:
    __getattr__ = lazy_names(__name__)

__all__ = [
    "COLONS",
    "EMPHASIS",
    "HEADINGS",
    "LIKELY",
    "LONGEST_LABEL",
    "MEASURES",
    "SKIPPED",
    "SURE",
    "TEXT",
    "TEXT_STYLES",
    "TITLE_TAGS",
    "UNLIKELY",
    "ColumnShape",
    "Label",
    "NodeStats",
    "PageStats",
    "Sighting",
    "Signature",
    "Statement",
    "ValueShape",
    "abridged",
    "amounts_in",
    "character_pattern",
    "child_towards",
    "class_stems",
    "column_heading",
    "common_ancestor",
    "element_of",
    "elements",
    "ends_with_colon",
    "features_of",
    "fingerprint_of",
    "grid_cell",
    "has_digit",
    "heading_above",
    "heading_at",
    "heading_of",
    "holds",
    "icons_before",
    "in_boilerplate",
    "in_consent_banner",
    "innermost",
    "is_amount",
    "is_blank",
    "is_boilerplate",
    "is_figure",
    "is_former_amount",
    "is_generated",
    "is_heading_row",
    "is_state",
    "is_utility",
    "json_leaves",
    "label_before",
    "label_of",
    "labels_in",
    "layout_of",
    "layout_similarity",
    "leading_label",
    "line_to",
    "may_have_headings",
    "mentions_name",
    "module_stem",
    "nodes_beside",
    "path_of",
    "position",
    "remember",
    "remember_at",
    "semantic_classes",
    "short_text",
    "split_label",
    "split_words",
    "spread",
    "squeezed",
    "stable_classes",
    "stable_id",
    "stated_name",
    "stated_type",
    "trailing_label",
    "without_colon",
]
