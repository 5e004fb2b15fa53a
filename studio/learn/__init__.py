"""Learning: from example values or clicked nodes to robust rules. docs/how-learning-works.md gives the steps.

Other rooms import only the names below. Each is loaded on first use.
"""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.learn.assembly.buckets import bucket_for
    from studio.learn.assembly.landmarks import with_signs
    from studio.learn.assembly.leaves import leaf_for
    from studio.learn.assembly.type_inference import typed
    from studio.learn.data.columns import column_name, column_type, list_name
    from studio.learn.data.index import value_locations
    from studio.learn.data.rules import column_path
    from studio.learn.data.structure import data_lists
    from studio.learn.data.twins import offered_twin_columns
    from studio.learn.doubts.answers import with_other_reading
    from studio.learn.doubts.doubt import Doubt
    from studio.learn.doubts.finding import doubts_about
    from studio.learn.examples.files import fitted_to_pages, from_file, from_pairs, on_their_pages
    from studio.learn.examples.learning import learn
    from studio.learn.interactive.alternatives import Alternative, alternatives
    from studio.learn.interactive.clicks import Click
    from studio.learn.interactive.openers import opener_at, with_opener
    from studio.learn.interactive.operations import Outcome, pick
    from studio.learn.interactive.retyping import retyped
    from studio.learn.locations import LocatedRecord, ValueLocation
    from studio.learn.manual.freeformat import seen_mark, with_mark
    from studio.learn.manual.mapping import map_data, map_mark, map_replica, recognize_marks
    from studio.learn.markup import from_markup
    from studio.learn.naming.buckets import bucket_name
    from studio.learn.naming.columns import name_columns
    from studio.learn.naming.nearby_words import as_name
    from studio.learn.naming.samples import ColumnSample
    from studio.learn.naming.titles import title_column
    from studio.learn.naming.values import is_rank, likely_field, telling_field
    from studio.learn.naming.vocabulary import is_fallback_name, is_known_field
    from studio.learn.ranking.elements import rule_for
    from studio.learn.records.containers import container_for
else:
    __getattr__ = lazy_names(__name__)

__all__ = [
    "Alternative",
    "Click",
    "ColumnSample",
    "Doubt",
    "LocatedRecord",
    "Outcome",
    "ValueLocation",
    "alternatives",
    "as_name",
    "bucket_for",
    "bucket_name",
    "column_name",
    "column_path",
    "column_type",
    "container_for",
    "data_lists",
    "doubts_about",
    "fitted_to_pages",
    "from_file",
    "from_markup",
    "from_pairs",
    "is_fallback_name",
    "is_known_field",
    "is_rank",
    "leaf_for",
    "learn",
    "likely_field",
    "list_name",
    "map_data",
    "map_mark",
    "map_replica",
    "name_columns",
    "offered_twin_columns",
    "on_their_pages",
    "opener_at",
    "pick",
    "recognize_marks",
    "retyped",
    "rule_for",
    "seen_mark",
    "telling_field",
    "title_column",
    "typed",
    "value_locations",
    "with_mark",
    "with_opener",
    "with_other_reading",
    "with_signs",
]
