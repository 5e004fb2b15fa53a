"""What a wrapper keeps of its sample pages, by which a change is noticed and repaired."""

from studio.model import Wrapper
from studio.page import Page


def remember(wrapper: Wrapper, *pages: Page) -> Wrapper:
    """The wrapper with the traits that its properties show on these pages, among which may be detail pages."""
    from studio.learn.remembering.properties import (
        remembered,
    )  # Every run imports this package, and needs none of that.

    return remembered(wrapper, pages)
