"""What is known of a whole page, each part computed on first use and kept as long as the page is."""

from functools import cached_property

from studio.features.page_stats import PageStats
from studio.features.structured_data import Statement, read_statements
from studio.page import Page


class PageFeatures:
    """Shared by learning, discovery and repair, so never change what it gives."""

    def __init__(self, page: Page) -> None:
        self._page = page

    @cached_property
    def stats(self) -> PageStats:
        """The size, signature, and hidden and boilerplate marks of every node."""
        return PageStats(self._page)

    @cached_property
    def statements(self) -> tuple[Statement, ...]:
        """What the page says of itself in JSON-LD, meta tags and its title."""
        return tuple(read_statements(self._page.document))


def features_of(page: Page) -> PageFeatures:
    """The page's one description. The page holds it and no global table does, so the two are freed together."""
    features = vars(page).get("_features")
    if features is None:
        features = vars(page)["_features"] = PageFeatures(page)
    return features
