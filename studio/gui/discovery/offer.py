"""What discovery proposes for the open page, and which proposal the user is looking at."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from studio.discover import DiscoverySettings
from studio.errors import StudioError
from studio.extract import Record, extract
from studio.model import Property, edits, unique_name
from studio.page import Page

if TYPE_CHECKING:
    from studio.discover import TableProposal
    from studio.gui.parts import Studio

_KEY = "discover"
_SHOWN = 500  # Records of each page that are tinted and listed.


class Option(NamedTuple):
    proposal: "TableProposal"
    settings: DiscoverySettings
    records: list[Record]

    @property
    def bucket(self) -> Property:
        return self.proposal.wrapper.buckets[0]


def _options(pages: list[Page], settings: DiscoverySettings, refining: bool) -> list[Option]:
    """Off the UI thread, which is also where the engine is first imported."""
    from studio.discover import propose

    found = propose(pages, settings, settings.number)[settings.number - 1 :] if refining else propose(pages, settings)
    if refining and not found:
        raise StudioError("no column is left with these settings")
    return [
        Option(one, settings, [r for page in pages for r in extract(one.wrapper, page).records[:_SHOWN]])
        for one in found
    ]


class Offer(QObject):
    """Made by itself while the wrapper is empty, and otherwise when the user asks."""

    changed = Signal()

    def __init__(self, studio: "Studio") -> None:
        super().__init__(studio.shell)
        self.studio, self.settings = studio, DiscoverySettings(more=False)
        self.options: list[Option] = []
        self.index, self.busy, self.fault = 0, False, ""
        self.is_open = False  # Whether it stands, which it does until it is taken or dismissed.
        self._pages: list[Page] = []
        self._searched = self.settings
        self._buckets = studio.document.wrapper.buckets
        studio.pages.arrived.connect(self._arrived)
        studio.pages.changed.connect(self._follow_pages)
        studio.pages.shelf.changed.connect(self._follow_pages)
        studio.document.changed.connect(self._edited)

    @property
    def current(self) -> Option | None:
        return self.options[self.index] if self.is_open and self.options else None

    def ask(self) -> None:
        self.is_open = True
        self._search()

    def dismiss(self) -> None:
        self.studio.work.cancel(_KEY)
        self.is_open = False
        self._show([])

    def step(self, by: int) -> None:
        self._show(self.options, (self.index + by) % len(self.options))

    def search_with(self, **changes: Any) -> None:
        """Other heuristics or keywords, which may change every proposal."""
        self.settings = replace(self.settings, **changes)
        self.ask()

    def refine(self, **changes: Any) -> None:
        """The current proposal, made again. If that is refused it stays as it is, and `fault` says why."""
        if option := self.current:
            settings = replace(option.settings, number=self.index + 1, **changes)
            self._start(partial(_options, self._pages, settings, True), partial(self._refined, self.index))

    def toggle_more(self) -> None:
        """Add the minor columns to the current proposal, or leave them out again."""
        if option := self.current:
            self.refine(more=not option.settings.more)

    def use(self) -> None:
        if option := self.current:
            document = self.studio.document
            name = unique_name(option.bucket.name, [bucket.name for bucket in document.wrapper.buckets])
            document.edit(
                "Use the discovered table", edits.append(document.wrapper, (), replace(option.bucket, name=name))
            )
            self.studio.selection.select((name,))
            self.studio.shell.show_panel("preview")

    def _arrived(self) -> None:
        self.settings = replace(self.settings, keywords=())
        if self.studio.document.wrapper.buckets:
            self.dismiss()
        else:
            self.ask()

    def _edited(self) -> None:
        before, self._buckets = self._buckets, self.studio.document.wrapper.buckets
        if before == self._buckets:
            self._follow_pages()
        elif self._buckets:
            self.dismiss()
        else:
            self.ask()

    def _follow_pages(self) -> None:
        """A page that keeps changing itself must not undo what the user has chosen."""
        if not self.is_open or self.studio.pages.samples() == self._pages:
            return
        pages = self.studio.pages.samples()
        is_touched = self.index or any(option.settings != self.settings for option in self.options)
        if not is_touched or [page.name for page in pages] != [page.name for page in self._pages]:
            self._search()

    def _search(self) -> None:
        pages = self.studio.pages.samples() if self.studio.pages.page else []
        if (pages, self.settings) == (self._pages, self._searched) and (self.busy or self.options):
            return
        self._pages, self._searched = pages, self.settings
        if pages:
            self._start(partial(_options, pages, self.settings, False), self._show)
        else:
            self.studio.work.cancel(_KEY)
            self._show([])

    def _start(self, job: Any, done: Any) -> None:
        self.busy, self.fault = True, ""
        self.studio.work.run(_KEY, job, done, self.refuse)
        self.changed.emit()

    def _refined(self, index: int, found: list[Option]) -> None:
        self._show([*self.options[:index], found[0], *self.options[index + 1 :]], index)

    def refuse(self, error: StudioError) -> None:
        self.busy, self.fault = False, str(error)
        self.changed.emit()

    def _show(self, options: list[Option], index: int = 0) -> None:
        had_any = bool(self.options)
        self.options, self.index, self.busy, self.fault = options, index, False, ""
        if had_any or options:
            self._highlight()
        option = self.current
        self.studio.preview.propose((option.bucket, option.records) if option else None)
        self.changed.emit()

    def _highlight(self) -> None:
        option, page = self.current, self.studio.pages.page
        is_here = option and option.bucket.many and option.proposal.table.records[0][0] is page
        records = option.proposal.records[:_SHOWN] if option and is_here else []
        self.studio.picker.highlight(_KEY, [node for record in records for node in record])
