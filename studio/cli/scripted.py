"""What `discover` and `learn` share: looking at a page in a browser, where its served HTML lacks the list."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from studio.cli.terminal import say

if TYPE_CHECKING:
    from studio.model import Wrapper
    from studio.page import Page
    from studio.scripted import Built


def built_by_scripts(
    pages: "list[Page]", wrapper: "Wrapper | None", make: "Callable[[Page], Wrapper | None]"
) -> "Built | None":
    """The wrapper for a single address whose list or paging needs scripts. With no browser, says what to install."""
    if len(pages) > 1 or not pages[0].url:
        return None
    from studio.scripted import NoBrowser, beyond_served

    try:
        built = beyond_served(pages[0], wrapper, make)
    except NoBrowser as error:
        say(str(error))
        return None
    if built:
        say(built.note)
    return built
