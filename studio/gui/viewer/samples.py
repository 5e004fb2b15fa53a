"""Pages other than the open one, which the preview also covers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from studio.errors import StudioError
from studio.fetch import assemble
from studio.gui.document import Document
from studio.gui.viewer.browser import Browser, url_of
from studio.gui.viewer.scripts import ScriptedPage
from studio.gui.viewer.visit import Visit, rendered_page
from studio.gui.work import Work
from studio.model import reads_screen
from studio.page import Page

_KEPT = 24  # Pages that are not samples, such as detail pages; the oldest go first.
_SETTLE_MS = 1500  # For a page's scripts, after it has loaded.


class Shelf(QObject):
    """Each address has a served and a rendered page, and the wrapper's `browser` says which counts."""

    changed = Signal()

    def __init__(
        self,
        document: Document,
        browser: Browser,
        work: Work,
        loader: Callable[[], Callable[[str], Page]],
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self.document, self.browser, self.work, self.loader = document, browser, work, loader
        self._held: dict[tuple[str, bool], Page | StudioError | None] = {}  # None while it loads.

    def page(self, address: str) -> Page | None:
        """The page if it is at hand. Otherwise it is loaded, and `changed` follows."""
        key = (address, reads_screen(self.document.wrapper))
        if key not in self._held:
            self._held[key] = None
            self._load(*key)
        held = self._held[key]
        return held if isinstance(held, Page) else None

    def at_hand(self) -> dict[str, Page]:
        rendered = reads_screen(self.document.wrapper)
        return {key[0]: page for key, page in self._held.items() if key[1] == rendered and isinstance(page, Page)}

    def fault(self, address: str) -> StudioError | None:
        held = self._held.get((address, reads_screen(self.document.wrapper)))
        return held if isinstance(held, StudioError) else None

    def keep(self, visit: Visit) -> None:
        self._held[visit.address, True] = visit.rendered
        if visit.served:
            self._held[visit.address, False] = visit.served
        for key in [key for key in self._held if key[0] not in self.document.wrapper.samples][:-_KEPT]:
            del self._held[key]

    def _load(self, address: str, rendered: bool) -> None:
        def store(outcome: Page | StudioError) -> None:
            self._held[address, rendered] = outcome
            self.changed.emit()

        if rendered:
            self._render(address, store)
        else:
            self.work.run(f"sample {address}", partial(self.loader(), address), store, store)

    def _render(self, address: str, store: Callable[[Page | StudioError], None]) -> None:
        """In a page that is never shown."""

        def take(shots: list[dict[str, object]]) -> None:
            hidden.deleteLater()
            store(rendered_page(assemble(shots), address) if shots else StudioError(f"{address}: could not be opened"))

        def settle(ok: bool) -> None:
            QTimer.singleShot(_SETTLE_MS, hidden, lambda: hidden.call("snapshot", done=take) if ok else take([]))

        try:
            url = url_of(address)
        except StudioError as error:
            self.work.post(partial(store, error))
            return
        hidden = ScriptedPage(self.browser.profile, self.browser)
        hidden.setAudioMuted(True)
        hidden.loadFinished.connect(settle)
        hidden.load(url)
