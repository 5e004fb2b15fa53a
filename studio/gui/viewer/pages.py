"""The pages that the wrapper is made on: the open one, the other samples, and the context in which clicks count."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal

from studio.errors import StudioError
from studio.gui.document import Document
from studio.gui.viewer.browser import Browser
from studio.gui.viewer.samples import Shelf
from studio.gui.viewer.visit import Visit
from studio.gui.viewer.watching import Watcher
from studio.gui.work import Work
from studio.model import Trail, edits
from studio.page import Element, Page, xpath_finder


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
        self.context: Trail = ()
        self._list_address = ""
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
        return self.rendered if self.document.wrapper.browser else self.served or self.rendered

    @property
    def address(self) -> str:
        return self.watcher.address

    def require(self) -> Page:
        if self.page is None:
            raise StudioError("open a page first")
        return self.page

    def samples(self) -> list[Page]:
        return [self.page, *self.other_samples()] if self.page else self.other_samples()

    def other_samples(self) -> list[Page]:
        addresses = () if self.context else self.document.wrapper.samples
        return [page for address in addresses if address != self.address and (page := self.shelf.page(address))]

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

    def enter(self, link: Trail, url: str | None = None) -> None:
        """From now on, clicks map the page to which this link leads."""
        self._list_address = self._list_address if self.context else self.address
        self.context = link
        self.context_changed.emit()
        if url:
            self.browser.open(url)

    def leave(self) -> None:
        """Back to the list."""
        if self.context:
            self.context = ()
            self.context_changed.emit()
            if self._list_address and self._list_address != self.address:
                self.browser.open(self._list_address)

    def _look(self, visit: Visit | None) -> None:
        first, self.visit = self.visit is None, visit
        self._wants_rendered &= not first
        if visit:
            self.shelf.keep(visit)
        if visit and first and self.context and visit.address == self._list_address:
            self.leave()
        self.page = self._chosen()
        self.changed.emit()
        if visit and first:
            self.arrived.emit()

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
