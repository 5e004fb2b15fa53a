"""The button that loads more rows of a list."""

from collections import Counter
from collections.abc import Set
from itertools import islice

from studio.discover.navigation import vocabulary as words
from studio.extract import needs_script
from studio.page import BOILERPLATE, Element, Node, Page, tidy

_CONTROLS = "a, button, input[type=button i], [role=button]"
_LEVELS = 4  # Elements around a button, which may follow the list in its stead.


def more_button(page: Page, records: Set[Node] = frozenset()) -> Element | None:
    """Return the last control that says "Load more" and needs a script, unless others say the same.

    Where the nodes of the list's `records` are known, it must come straight after them.

    <ul>…</ul><button>Load more</button>                    returned
    <li>Dune <button>Show more</button><li>Emma <button>…   not: each row has one
    """
    labels = {one: tidy(one.text or one.attr("value") or "").strip(" .…+") for one in page.document.select(_CONTROLS)}
    counts = Counter(labels.values())
    buttons = [one for one, label in labels.items() if counts[label] == 1 and words.MORE.fullmatch(label)]
    if records:
        buttons = [one for one in buttons if _follows_list(one, records)]
    return next((one for one in reversed(buttons) if needs_script(one) and not one.closest(BOILERPLATE)), None)


def _follows_list(button: Element, records: Set[Node]) -> bool:
    """Whether the list is among the nearest things before it, unlike with the "Show more" of a filter."""
    for step in (button, *islice(button.ancestors, _LEVELS)):
        before = [one for one in step.previous_siblings if isinstance(one, Element) and one.text.strip()][:2]
        if before:
            return any(not records.isdisjoint((one, *one.iter_elements())) for one in before)
    return False
