"""The button that loads more rows of a list."""

from collections import Counter

from studio.discover.navigation import vocabulary as words
from studio.extract import needs_script
from studio.page import BOILERPLATE, Element, Page, tidy

_CONTROLS = "a, button, input[type=button i], [role=button]"


def more_button(page: Page) -> Element | None:
    """Return the last control that says "Load more" and needs a script, unless others say the same.

    <ul>…</ul><button>Load more</button>                    returned
    <li>Dune <button>Show more</button><li>Emma <button>…   not: each row has one
    """
    labels = {one: tidy(one.text or one.attr("value") or "").strip(" .…+") for one in page.document.select(_CONTROLS)}
    counts = Counter(labels.values())
    buttons = [one for one, label in labels.items() if counts[label] == 1 and words.MORE.fullmatch(label)]
    return next((one for one in reversed(buttons) if needs_script(one) and not one.closest(BOILERPLATE)), None)
