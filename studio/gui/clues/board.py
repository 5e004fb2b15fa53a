"""The Clue Editor: every link that a run follows, and where it leads."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from studio.crawl import clue_elements, clue_links, marker_clue, pattern_clue, single_clue
from studio.errors import StudioError
from studio.extract import extract
from studio.gui.clues import details, paging
from studio.gui.clues.dialog import ClueDialog
from studio.gui.clues.entries import Entry, entries_of, without
from studio.gui.parts import Studio
from studio.gui.widgets import button, fill, label, row, tip
from studio.gui.work import guarded
from studio.model import Clue, Wrapper, edits
from studio.page import Element, Page
from studio.wording import counted

_POINTED: dict[str, tuple[Callable[[Element, Page], Clue], str, str]] = {
    "Single": (single_clue, "One fixed link", "Click the link."),
    "Marker": (marker_clue, "The link with a given text", "Click the link; it will be found by its text."),
    "Pattern": (pattern_clue, "All links whose address starts alike", "Click one of the links."),
}


class ClueBoard(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.studio = studio
        self.entries: list[Entry] = []
        self.list = QTreeWidget()
        self.list.setAccessibleName("Clues")
        self.list.setRootIsDecorated(False)
        self.list.setHeaderLabels(["Kind", "Link", "Leads to", "On this page"])
        self.list.header().setStretchLastSection(False)
        for at in (1, 2):
            self.list.header().setSectionResizeMode(at, QHeaderView.ResizeMode.Stretch)
        self.hint = label("No clues yet, so a run reads only its start pages. Add one, then point at a link.", "muted")
        self._edits = [
            button("Follow", self.follow, "arrow-right"),
            button("Edit…", self.edit, "pencil-outline"),
            button("Delete", self.delete, "delete-outline"),
        ]
        top = row(label("Add", "muted"), *self._makers(), None, *self._edits)
        kinds = "  ·  ".join(f"{kind}: {about.lower()}" for kind, (_, about, _) in _POINTED.items())
        legend = label(f"Info: a link in every row  ·  {kinds}", "muted", wrap=True)
        fill(self, top, legend, self.hint, self.list, margins=8, spacing=8)
        self.list.currentItemChanged.connect(guarded(self._selected))
        self.list.itemDoubleClicked.connect(guarded(self.edit))
        studio.document.changed.connect(self.refresh)
        studio.pages.changed.connect(self.refresh)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self.refresh()
        elif event.type() == QEvent.Type.Hide and self.window().isVisible():
            self.studio.picker.highlight("clue", [])
        return super().event(event)

    @property
    def entry(self) -> Entry | None:
        at = self.list.currentIndex().row()
        return self.entries[at] if 0 <= at < len(self.entries) else None

    def refresh(self) -> None:
        if not self.isVisible():
            return
        wrapper, page, before, current = self.studio.document.wrapper, self.studio.pages.page, self.entries, self.entry
        self.list.clear()
        self.entries = entries = entries_of(wrapper)
        chosen = next((entry for entry in entries if entry not in before), current)
        for entry in entries:
            item = QTreeWidgetItem(self.list, [entry.clue.kind.title(), entry.link, entry.target(wrapper)])
            item.setToolTip(1, tip(item.text(1)))
            item.setToolTip(2, tip(item.text(2)))
            if entry == chosen:
                self.list.setCurrentItem(item)
        self.hint.setVisible(not entries)
        self._selected()
        if page:
            self.studio.work.run("clue counts", lambda: [links_of(one, wrapper, page) for one in entries], self._count)

    def follow(self) -> None:
        """An Info clue's page is mapped into the same rows. Any other clue's page is just opened."""
        entry, wrapper = self.entry, self.studio.document.wrapper
        if entry and entry.trail and entry.clue not in wrapper.clues:
            details.follow(self.studio, entry.trail)
        elif entry:
            if not (links := links_of(entry, wrapper, self.studio.pages.require())):
                raise StudioError("this clue finds no link on this page")
            self.studio.browser.open(links[0])

    def edit(self) -> None:
        if self.entry:
            ClueDialog(self.studio, self.entry, is_new=False).open()

    def delete(self) -> None:
        entry, wrapper = self.entry, self.studio.document.wrapper
        lost = edits.get(wrapper, entry.trail).follow if entry and entry.trail else ()
        question = f"The {counted(len(lost), 'column')} from its page will be deleted too."
        if entry and (not lost or self.studio.shell.ask("Delete the clue?", question, "Delete")):
            self.studio.document.edit("Delete a clue", without(wrapper, entry))

    def _makers(self) -> list[QWidget]:
        studio = self.studio
        made: list[QWidget] = [
            button("Next link", partial(paging.pick_next, studio)),
            button("Info", partial(details.pick_link, studio, lambda trail: None)),
            *(button(kind, partial(self._point, kind)) for kind in _POINTED),
        ]
        tips = [
            "The link to the list's next page",
            "A link in every row",
            *(about for _, about, _ in _POINTED.values()),
        ]
        for one, about in zip(made, tips, strict=True):
            one.setToolTip(about)
        return made

    def _point(self, kind: str) -> None:
        make, _, prompt = _POINTED[kind]

        def pointed(node: Element) -> None:
            ClueDialog(self.studio, Entry(make(node, self.studio.pages.require())), is_new=True).open()

        self.studio.pages.require()
        self.studio.picker.ask(prompt, pointed)

    def _selected(self) -> None:
        entry, page = self.entry, self.studio.pages.page
        for one in self._edits:
            one.setEnabled(bool(entry))
        self.studio.picker.highlight("clue", clue_elements(entry.clue, page) if entry and page else [])

    def _count(self, found: list[list[str]]) -> None:
        for at, links in enumerate(found):
            if item := self.list.topLevelItem(at):
                item.setText(3, counted(len(links), "link"))


def links_of(entry: Entry, wrapper: Wrapper, page: Page) -> list[str]:
    return clue_links(entry.clue, page, extract(wrapper, page).records if entry.clue.kind == "info" else None)
