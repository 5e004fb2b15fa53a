"""The other columns that a doubtful or missing property may be, each with a rule, for a person to choose from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from studio.features import remember
from studio.model import Property, Trail, Wrapper, walk
from studio.model.edits import get, put
from studio.page import Page
from studio.repair.proposal import Change, Option


def with_options(
    changes: Sequence[Change], bucket: Property, options: Mapping[str, Sequence[Option]], page: Page, above: Trail
) -> Iterator[Change]:
    """Yield the bucket's changes with their options, which have the fingerprints of their values on this page."""
    wrapper = Wrapper(buckets=(bucket,))
    trails = {(*above, *trail): trail for trail, _ in walk([bucket])}

    def remembering(option: Option, trail: Trail) -> Option:
        return replace(option, prop=get(remember(put(wrapper, trail, option.prop), page), trail))

    for change in changes:
        own = options.get(change.trail[-1], ())
        yield replace(change, options=tuple(remembering(option, trails[change.trail]) for option in own))
