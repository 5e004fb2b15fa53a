"""The pages that the wrapper is made on: the open one, the other samples, and the context in which clicks count."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal

from studio.errors import StudioError
from studio.extract import Record
from studio.features import spread
from studio.gui.document import Document
from studio.gui.limits import LINKED_SAMPLES
from studio.gui.viewer.browser import Browser
from studio.gui.viewer.samples import Shelf
from studio.gui.viewer.visit import Visit
from studio.gui.viewer.watching import Watcher
from studio.gui.work import Work
from studio.model import Trail, edits, reads_screen
from studio.page import Element, Page, xpath_finder


@dataclass
class _Descent:
    """One step down from a page to those that its link leads to."""

    link: Trail
    address: str  # Of the page above.
    page: Page | None
    rows: Mapping[str, Record]  # By linked address: the values of the rows that lead there.
    clicked: Record  # The row that was opened by a click, which has no address.
    close: Callable[[], object] | None  # Closes that row again.


class Pages(QObject):
    changed = Signal()
    arrived = Signal()
    context_changed = Signal()

    def __init__(self, document: Document, browser: Browser, work: Work, parent: QObject) -> None:
        super().__init__(parent)
        self.document, self.browser = document, browser
        self.watcher = Watcher(browser, work, self)
        self.refresh, self.loader = self.watcher.refresh, self.watcher.loader
        self.shelf = Shelf(document, browser, work, self.loader, self)
        self.visit: Visit | None = None
        self.page: Page | None = None
        self._descents: list[_Descent] = []
        self._wants_rendered = False  # The selected node is one that only the browser has.
        self.watcher.looked.connect(self._look)
        self.watcher.left.connect(partial(self._look, None))
        document.changed.connect(self._edited)

    @property
    def served(self) -> Page | None:
        return self.visit.served if self.visit else None

    @property
    def rendered(self) -> Page | None:
        return self.visit.rendered if self.visit else None

    @property
    def scraped(self) -> Page | None:
        """The open page exactly as a run of the wrapper would get it. `page` runs ahead of this until an edit."""
        return self.rendered if reads_screen(self.document.wrapper) else self.served or self.rendered

    @property
    def address(self) -> str:
        return self.watcher.address

    @property
    def context(self) -> Trail:
        """The link that led to the open page; empty on the wrapper's own pages."""
        return self._descents[-1].link if self._descents else ()

    @property
    def page_above(self) -> Page | None:
        return self._descents[-1].page if self._descents else None

    @property
    def has_others(self) -> bool:
        """Whether the link that led here leads to further pages."""
        return bool(self._descents) and len(self._descents[-1].rows) > 1

    @property
    def has_all_samples(self) -> bool:
        return all(self.shelf.page(address) or self.shelf.fault(address) for address in self._sample_addresses())

    def parent_row(self, page: Page) -> Record:
        """The values of the rows, on every level above, that lead to this page."""
        if not self._descents:
            return {}
        held = (address for address, one in self.shelf.at_hand().items() if one is page)
        addresses = [*(descent.address for descent in self._descents[1:]), next(held, self.address)]
        rows = (
            descent.rows.get(address, descent.clicked)
            for descent, address in zip(self._descents, addresses, strict=True)
        )
        return {name: value for row in rows for name, value in row.items()}

    def require(self) -> Page:
        if self.page is None:
            raise StudioError("open a page first")
        return self.page

    def samples(self) -> list[Page]:
        return [self.page, *self.other_samples()] if self.page else self.other_samples()

    def other_samples(self) -> list[Page]:
        return [page for address in self._sample_addresses() if (page := self.shelf.page(address))]

    def _sample_addresses(self) -> list[str]:
        """On a linked page, the samples are a few more of the pages that its link leads to."""
        if self._descents:
            addresses = spread(list(self._descents[-1].rows), LINKED_SAMPLES)
        else:
            addresses = self.document.wrapper.samples
        return [address for address in addresses if address != self.address]

    def node_of(self, name: str, page: Page | None = None) -> Element | None:
        """The node that bridge.js gave this id, in `page` or in the given one of the open page's two trees."""
        return self.visit.node_of(name, page or self.require()) if self.visit else None

    def ids_of(self, nodes: Iterable[Element]) -> list[str]:
        return self.visit.ids_of(nodes) if self.visit else []

    def convert(self, node: Element | None, page: Page | None) -> Element | None:
        """A node of the served or the rendered tree, as it is in the given one."""
        return self.visit.convert(node, page) if self.visit and page else None

    def adopt(self, shown: Element, attribute: str | None = None) -> Element:
        """The node of `page` for one of the rendered tree, which becomes `page` if only it has such a node."""
        served = self.visit.as_served(shown, attribute) if self.visit else None
        self._wants_rendered = served is None
        self._choose()
        return served if served and self.page is self.served else shown

    def resolve(self, name: str, stale: bool, then: Callable[[Element], object]) -> None:
        """Give `then` the node for a live element, after a new snapshot if the last one cannot tell."""

        def deliver() -> None:
            if shown := self.node_of(name, self.rendered):
                then(self.adopt(shown))

        if self.visit and not stale and self.node_of(name, self.rendered):
            deliver()
        else:
            self.refresh(deliver)

    def open_at(self, sample: Page, node: Element | None, then: Callable[[Element | None], object]) -> None:
        """Open another sample, and give `then` the element that is now at this node's place."""
        address = next((address for address, page in self.shelf.at_hand().items() if page is sample), sample.name)
        place = node.xpath_path() if node else "/*[false()]"

        def deliver() -> None:
            found = xpath_finder(place).first(self.require().document)
            then(found if isinstance(found, Element) else None)

        self.arrived.connect(deliver, Qt.ConnectionType.SingleShotConnection)
        self.browser.open(address)

    def enter(
        self,
        link: Trail,
        rows: Mapping[str, Record] | None = None,
        clicked: Record | None = None,
        close: Callable[[], object] | None = None,
    ) -> None:
        """From now on, clicks map the page to which this link leads. The first address in `rows` is opened."""
        self._descents.append(_Descent(link, self.address, self.page, rows or {}, clicked or {}, close))
        self.context_changed.emit()
        if rows:
            self.browser.open(next(iter(rows)))

    def show_another(self) -> None:
        """Open the next of the pages that the link leads to."""
        addresses = list(self._descents[-1].rows) if self._descents else []
        if addresses:
            at = addresses.index(self.address) if self.address in addresses else 0
            self.browser.open(addresses[(at + 1) % len(addresses)])

    def leave(self) -> None:
        """Back to the wrapper's own list."""
        self.return_to(())

    def return_to(self, level: Trail) -> None:
        """Back to the page from which the user went down from this level."""
        depth = next((at for at, descent in enumerate(self._descents, 1) if descent.link == level), 0)
        if left := self._descents[depth:]:
            del self._descents[depth:]
            self.context_changed.emit()
            if left[0].address and left[0].address != self.address:
                self.browser.open(left[0].address)
            elif left[0].close and self.page is not None:
                left[0].close()

    def _look(self, visit: Visit | None) -> None:
        first, self.visit = self.visit is None, visit
        self._wants_rendered &= not first
        if visit:
            self.shelf.keep(visit)
        if visit and first:
            self._follow_back(visit.address)
        self.page = self._chosen()
        self.changed.emit()
        if visit and first:
            self.arrived.emit()

    def _follow_back(self, address: str) -> None:
        """The browser's Back leads up the levels too."""
        levels = [(), *(descent.link for descent in self._descents)]
        for level, descent in zip(levels, self._descents, strict=False):
            if descent.address == address:
                descent.close = None  # The page is a new one, on which nothing is open.
                self.return_to(level)
                return

    def _edited(self) -> None:
        if self.context and edits.find(self.document.wrapper, self.context) is None:
            self.leave()
        self._wants_rendered = False
        self._choose()

    def _choose(self) -> None:
        if self.page is not (page := self._chosen()):
            self.page = page
            self.changed.emit()

    def _chosen(self) -> Page | None:
        unmapped = self.visit and self.visit.is_scripted and not self.document.wrapper.buckets
        return self.rendered if self._wants_rendered or unmapped else self.scraped
