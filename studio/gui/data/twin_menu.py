"""The context menu's columns from a page's embedded data."""

from functools import partial

from PySide6.QtWidgets import QMenu

from studio.gui.mapping.clicks import Clicks
from studio.gui.parts import Studio
from studio.gui.widgets import add_item
from studio.gui.work import guarded
from studio.model import Property, Wrapper, edits
from studio.page import Element, Page
from studio.wording import shortened


def add_twin_menu(studio: Studio, clicks: Clicks, menu: QMenu, _node: Element) -> None:
    """Add the submenu to a list's page. The page's scripts are read only when it is opened."""
    page, buckets = studio.pages.scraped, studio.document.wrapper.buckets
    if page and not page.is_data and not studio.pages.context and buckets and buckets[0].case == "list":
        submenu = menu.addMenu("Add a column from the page's data")
        submenu.aboutToShow.connect(guarded(partial(_fill, submenu, clicks, page, buckets[0])))


def _fill(menu: QMenu, clicks: Clicks, page: Page, bucket: Property) -> None:
    from studio.learn import offered_twin_columns

    if not menu.isEmpty():
        return
    for column, sample in offered_twin_columns(page, bucket):
        add_item(menu, f"{column.name}: {shortened(sample, 40)}", partial(_add, clicks, bucket.name, column))
    if menu.isEmpty():
        menu.addAction("Its scripts hold nothing more about these rows").setEnabled(False)


def _add(clicks: Clicks, bucket: str, column: Property) -> None:
    from studio.learn import Outcome

    def lesson(wrapper: Wrapper) -> Outcome:
        changed = edits.append(wrapper, (bucket,), column)
        return Outcome(changed, (bucket, column.name), f"{column.name}: from the page's data")

    clicks.teach(f"Add {column.name}", None, lesson)
