"""Offers the facts of a detail page as columns, on entering it or when asked."""

from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from studio.crawl import offered_facts, with_columns
from studio.discover import FactColumn, article_column
from studio.errors import StudioError
from studio.gui.parts import Studio
from studio.gui.widgets import Dialog, named
from studio.model import Property, Trail, edits
from studio.page import Page, tidy
from studio.wording import counted, shortened

_KEY = "facts"
_NAMED = 8  # Facts that the offer lists.
_NAME_WIDTH = 160


class FactOffer(QObject):
    """Stands while the open level has no column, and follows its pages as they load or unfold."""

    def __init__(self, studio: Studio) -> None:
        super().__init__(studio.shell)
        self.studio = studio
        self._searched: list[Page] = []
        for signal in (studio.pages.changed, studio.pages.shelf.changed, studio.pages.context_changed):
            signal.connect(self._look)
        studio.document.changed.connect(self._look)

    def _look(self) -> None:
        studio, pages = self.studio, self.studio.pages
        link = edits.find(studio.document.wrapper, pages.context)
        if link is None or link.follow or pages.page is None or pages.page is pages.page_above:
            self._searched = []
            studio.work.cancel(_KEY)
            studio.shell.dismiss(_KEY)
        elif pages.has_all_samples and pages.samples() != self._searched:
            self._searched = pages.samples()
            studio.work.run(_KEY, _search(studio), partial(self._offer, pages.context))

    def _offer(self, level: Trail, facts: list[FactColumn]) -> None:
        """A heading alone is no offer: the page is then a list, or has yet to show its facts."""
        studio = self.studio
        if all(fact.prop.name.endswith(("title", "heading")) for fact in facts):
            studio.shell.dismiss(_KEY)
            return
        names = ", ".join(fact.prop.name for fact in facts[:_NAMED]) + (", …" if len(facts) > _NAMED else ".")
        add, choose = partial(_add, studio, level, facts), partial(_choose, studio, level, facts)
        text = f"This page has {counted(len(facts), 'fact')}: {names}"
        studio.shell.banner(_KEY, text, ("Add them all", add), ("Choose…", choose))


def choose_facts(studio: Studio) -> None:
    if not studio.pages.context:
        raise StudioError("first open a row's own page, with Detail pages")
    studio.pages.require()
    studio.work.run("choose facts", _search(studio), partial(_choose, studio, studio.pages.context))


def collect_article(studio: Studio) -> None:
    """Add the open page's main text as a column."""
    wrapper, level, pages = studio.document.wrapper, studio.pages.context, studio.pages.samples()
    if not level and wrapper.buckets and wrapper.buckets[0].many:
        raise StudioError("this page is a list; open a row's own page with Detail pages, and collect its text there")
    if not wrapper.buckets:
        wrapper = edits.append(wrapper, (), Property(name="page"))
    into = level or (wrapper.buckets[0].name,)
    studio.document.edit("Add the main text", with_columns(wrapper, into, [article_column()], pages))


def _search(studio: Studio) -> "partial[list[FactColumn]]":
    pages = studio.pages
    samples = pages.samples()
    rows = [pages.parent_row(page) for page in samples]
    return partial(offered_facts, studio.document.wrapper, pages.context, samples, rows, pages.page_above)


def _choose(studio: Studio, level: Trail, facts: list[FactColumn]) -> None:
    if not facts:
        studio.shell.status("This page shows no further facts. Click any value to add it.")
        return
    table = named(QTreeWidget(), "Facts")
    table.setRootIsDecorated(False)
    table.setHeaderLabels(["Column", "Example"])
    items = []
    for fact in facts:
        example = next((value for value in fact.values if value is not None), "")
        items.append(QTreeWidgetItem(table, [fact.prop.name, shortened(tidy(str(example)), 60)]))
        items[-1].setCheckState(0, Qt.CheckState.Checked)
    table.setColumnWidth(0, _NAME_WIDTH)

    def accept() -> None:
        ticked = [fact for fact, item in zip(facts, items, strict=True) if item.checkState(0) == Qt.CheckState.Checked]
        _add(studio, level, ticked)

    Dialog(studio.shell, "Facts of this page", table, "Add columns", accept).open()


def _add(studio: Studio, level: Trail, facts: list[FactColumn]) -> None:
    columns = [fact.prop for fact in facts]
    studio.document.edit(
        "Add the page's facts", with_columns(studio.document.wrapper, level, columns, studio.pages.samples())
    )
    studio.shell.show_panel("preview")
