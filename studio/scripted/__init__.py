"""Lists that scripts build: from the page on screen to the request behind it. docs/requests.md is the user's view.

1. recording.py turns a few pages in a browser tab, and keeps what was shown and what was loaded.
2. `rules/` finds the responses that hold the rows, and a rule for each column in them.
3. `request/` compares their requests, for the paging, the tokens and the keywords.
4. routing.py replays each candidate over plain HTTP, and takes the first whose rows equal those on screen.

addresses.py does all of this for the command line, and repairing.py does it again for a request that no longer works.
step_repair.py plays a login and a sequence, and repairs the steps that fail.
Other rooms import only the names below. Each is loaded on first use.
"""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.scripted.addresses import Built, beyond_served
    from studio.scripted.errors import NoBrowser
    from studio.scripted.recording import Recording, RecordingTab, record
    from studio.scripted.repairing import repair_request
    from studio.scripted.routing import Route, choose_route, may_have_request, source_of, without_request
    from studio.scripted.step_repair import repair_navigation
else:
    __getattr__ = lazy_names(__name__)

__all__ = [
    "Built",
    "NoBrowser",
    "Recording",
    "RecordingTab",
    "Route",
    "beyond_served",
    "choose_route",
    "may_have_request",
    "record",
    "repair_navigation",
    "repair_request",
    "source_of",
    "without_request",
]
