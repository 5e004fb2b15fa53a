"""`studio.check`: whether a wrapper's site has changed."""

from collections.abc import Sequence

from studio import model
from studio.api.scope import UNRESTRICTED, Scope
from studio.crawl import trial_run
from studio.files import PathLike
from studio.verify import Store, Verdict, key_of, verdict_of, version_of


def check(wrapper: model.Wrapper | PathLike, sources: Sequence[str] = (), *, scope: Scope = UNRESTRICTED) -> Verdict:
    """Run the wrapper on these pages, or on the first of its own site, and return the verdict on its history."""
    opened = scope.open(wrapper)
    trial_run(
        opened.wrapper, [sources] if isinstance(sources, str) else sources, opened.folder, scope.plan, scope.policy
    )
    return verdict_of(Store(), key_of(opened.wrapper), version_of(opened.wrapper))
