"""Runs the wrapper on the sample pages whenever either changes, and tints what it matches."""

from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from studio.errors import StudioError
from studio.extract import Record
from studio.gui import theme
from studio.gui.document import Document
from studio.gui.limits import PREVIEW_DETAIL_PAGES
from studio.gui.preview.matches import Matches, scoped
from studio.gui.preview.reading import Reading
from studio.gui.selection import Selection
from studio.gui.viewer.pages import Pages
from studio.gui.viewer.visit import Visit
from studio.gui.work import Work
from studio.model import Property, Trail, Wrapper, edits, walk
from studio.page import Element, Page


def tints(wrapper: Wrapper) -> dict[Trail, str]:
    leaves = (trail for trail, prop in walk(wrapper.buckets) if not prop.children)
    return {trail: theme.TINTS[at % len(theme.TINTS)] for at, trail in enumerate(leaves)}


@dataclass(frozen=True)
class Outlook:
    """`wrapper` is the one that was run: on a detail page, only its part. Trails are those of the whole document."""

    wrapper: Wrapper = field(default_factory=Wrapper)
    readings: tuple[Reading, ...] = ()
    open_page: Reading | None = None
    matches: Matches = field(default_factory=dict)
    owners: dict[Element, Trail] = field(default_factory=dict)
    ids: dict[Trail, str] = field(default_factory=dict)
    fault: str = ""


def _look(wrapper: Wrapper, above: Trail, visit: Visit | None, pages: list[Page], details: dict[str, Page]) -> Outlook:
    readings = tuple(Reading(wrapper, page, details) for page in pages)
    if not visit or not readings:
        return Outlook(wrapper, readings)
    matches = {(*above, *trail): nodes for trail, nodes in readings[0].matches.items()}
    # Where several properties read one node, it belongs to the deepest, and then to the first.
    by_claim = sorted(matches, key=len, reverse=True)[::-1]
    owners = {node: trail for trail in by_claim for node in matches[trail]}
    ids = {trail: " ".join(visit.ids_of(nodes)) for trail, nodes in matches.items()}
    return Outlook(wrapper, readings, readings[0], matches, owners, ids)


class Preview(QObject):
    changed = Signal()

    def __init__(self, document: Document, pages: Pages, selection: Selection, work: Work) -> None:
        super().__init__(document)
        self.document, self.pages, self.selection, self.work = document, pages, selection, work
        self.outlook = Outlook()
        self.proposed: tuple[Property, list[Record]] | None = None  # Shown while the wrapper is empty.
        self._layers: dict[str, tuple[str, str, bool]] = {}
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._start)
        for signal in (document.changed, pages.changed, pages.context_changed, pages.shelf.changed):
            signal.connect(self._schedule)
        pages.arrived.connect(self._layers.clear)
        selection.node_of, selection.trail_of = self.first_node, self.owner

    @property
    def due(self) -> bool:
        return self._timer.isActive()

    def propose(self, table: tuple[Property, list[Record]] | None) -> None:
        """Show a bucket that is not yet in the wrapper, with its records."""
        if table != self.proposed:
            self.proposed = table
            self.changed.emit()

    def first_node(self, trail: Trail) -> Element | None:
        return self.pages.convert(next(iter(self.outlook.matches.get(trail, ())), None), self.pages.page)

    def owner(self, node: Element) -> Trail:
        """The property that reads this node, or else the column whose node holds it."""
        scraped, wrapper = self.pages.convert(node, self.pages.scraped), self.document.wrapper
        for one in (scraped, *scraped.ancestors) if scraped else ():
            trail = self.outlook.owners.get(one, ()) if isinstance(one, Element) else ()
            if prop := edits.find(wrapper, trail):
                return trail if one == scraped or not prop.children else ()
        return ()

    def _schedule(self) -> None:
        self.work.cancel("preview")
        self._timer.start()

    def _start(self) -> None:
        pages = self.pages
        wrapper = scoped(self.document.wrapper, pages.context)
        samples = [page for page in (pages.scraped, *pages.other_samples()) if page] if wrapper.buckets else []
        job = partial(_look, wrapper, pages.context[:-1], pages.visit, samples, pages.shelf.at_hand())
        self.work.run("preview", job, self._show, partial(self._fail, wrapper))

    def _fail(self, wrapper: Wrapper, error: StudioError) -> None:
        self._show(Outlook(wrapper, fault=str(error)))

    def _show(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self._paint()
        self.changed.emit()
        for address in outlook.open_page.links[:PREVIEW_DETAIL_PAGES] if outlook.open_page else ():
            if address.startswith(("http://", "https://")):
                self.pages.shelf.page(address)

    def _paint(self) -> None:
        colours = tints(self.document.wrapper)
        layers = {
            "/".join(trail): (ids, colours.get(trail, "#94a3b8"), trail in colours)
            for trail, ids in self.outlook.ids.items()
        }
        for name in self._layers.keys() | layers.keys():
            if self._layers.get(name) != layers.get(name):
                self.pages.browser.page.paint(f"/{name}", *layers.get(name, ("", "", False)))
        self._layers.clear()
        self._layers.update(layers)
