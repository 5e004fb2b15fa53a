"""Learning: from example values or clicked nodes to robust rules. docs/how-learning-works.md gives the steps.

Other rooms import only the names below. Each is loaded on first use.
"""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.learn.assembly.buckets import bucket_for as bucket_for
    from studio.learn.assembly.landmarks import with_signs as with_signs
    from studio.learn.assembly.leaves import leaf_for as leaf_for
    from studio.learn.assembly.type_inference import typed as typed
    from studio.learn.examples.files import from_file as from_file
    from studio.learn.examples.files import from_pairs as from_pairs
    from studio.learn.examples.files import on_their_pages as on_their_pages
    from studio.learn.examples.learning import learn as learn
    from studio.learn.interactive.alternatives import Alternative as Alternative
    from studio.learn.interactive.alternatives import alternatives as alternatives
    from studio.learn.interactive.clicks import Click as Click
    from studio.learn.interactive.operations import Outcome as Outcome
    from studio.learn.interactive.operations import pick as pick
    from studio.learn.interactive.retyping import retyped as retyped
    from studio.learn.locations import LocatedRecord as LocatedRecord
    from studio.learn.locations import ValueLocation as ValueLocation
    from studio.learn.manual.freeformat import seen_mark as seen_mark
    from studio.learn.manual.freeformat import with_mark as with_mark
    from studio.learn.manual.mapping import map_data as map_data
    from studio.learn.manual.mapping import map_mark as map_mark
    from studio.learn.manual.mapping import map_replica as map_replica
    from studio.learn.manual.mapping import recognize_marks as recognize_marks
    from studio.learn.markup import from_markup as from_markup
    from studio.learn.naming.buckets import bucket_name as bucket_name
    from studio.learn.naming.columns import name_columns as name_columns
    from studio.learn.naming.samples import ColumnSample as ColumnSample
    from studio.learn.naming.values import is_rank as is_rank
    from studio.learn.ranking.elements import rule_for as rule_for
    from studio.learn.records.containers import container_for as container_for
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "assembly.buckets": ["bucket_for"],
            "assembly.landmarks": ["with_signs"],
            "assembly.leaves": ["leaf_for"],
            "assembly.type_inference": ["typed"],
            "examples.files": ["from_file", "from_pairs", "on_their_pages"],
            "examples.learning": ["learn"],
            "interactive.alternatives": ["Alternative", "alternatives"],
            "interactive.clicks": ["Click"],
            "interactive.operations": ["Outcome", "pick"],
            "interactive.retyping": ["retyped"],
            "locations": ["LocatedRecord", "ValueLocation"],
            "manual.freeformat": ["seen_mark", "with_mark"],
            "manual.mapping": ["map_data", "map_mark", "map_replica", "recognize_marks"],
            "markup": ["from_markup"],
            "naming.buckets": ["bucket_name"],
            "naming.columns": ["name_columns"],
            "naming.samples": ["ColumnSample"],
            "naming.values": ["is_rank"],
            "ranking.elements": ["rule_for"],
            "records.containers": ["container_for"],
        },
    )
