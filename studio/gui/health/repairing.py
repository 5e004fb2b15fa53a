"""Repairs the wrapper on the open page, and shows the proposal before anything is replaced."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem, QTabWidget, QWidget

from studio.errors import StudioError
from studio.gui import theme
from studio.gui.action_ids import ActionId
from studio.gui.parts import Studio
from studio.gui.preview.table import RecordTable
from studio.gui.widgets import Dialog, button, column, label, named, row, sentence, tip
from studio.gui.work import guarded
from studio.model import Wrapper, by_browser, has_learnt_request
from studio.page import Page
from studio.repair import Change, Option, Proposal, keep_old_version, repair, repair_search, suspect_of, with_history
from studio.wording import shortened

_TONES = {"kept": "muted", "repaired": "good", "lost": "error", "unchecked": "warning"}
_ICONS = {"kept": "check", "repaired": "auto-fix", "lost": "alert-circle-outline", "unchecked": "help"}
_HEADINGS = ("Column", "Result", "Old rule", "New rule", "Old values", "New values")
_DOUBTFUL = 0.7


def start_repair(studio: Studio, may_move: bool = True) -> None:
    """The open page may be older than the change. If it needs no repair, the page that the last run met is tried."""
    wrapper, page, fetch = studio.document.wrapper, studio.pages.page, studio.pages.loader()
    if not wrapper.buckets:
        raise StudioError("there is nothing to repair yet; open a wrapper first")
    if studio.pages.context:  # Detail pages are repaired with their list.
        studio.pages.leave()
        if may_move and wrapper.samples and studio.pages.address != wrapper.samples[0]:
            _repair_at(studio, wrapper.samples[0], may_move=True)
            return
    if not page:
        raise StudioError("open the changed page first")
    studio.shell.status("Looking for the wrapper's data on this page…")
    studio.work.run(
        "repair", lambda: _proposal(wrapper, page, fetch), lambda new: _offer(studio, wrapper, new, may_move)
    )


def _proposal(wrapper: Wrapper, page: Page, fetch: Callable[[str], Page]) -> Proposal:
    """The repair of the search form, if its page can be had, and of the rules on the open page."""
    on_screen = by_browser(wrapper) if has_learnt_request(wrapper) else wrapper
    of_form: list[Change] = []
    if (search := wrapper.search) and search.form:
        with suppress(StudioError):
            on_screen, of_form = repair_search(on_screen, page if page.url == search.url else fetch(search.url))
    return repair(with_history(on_screen, page), page, fetch).after(of_form)


def _repair_at(studio: Studio, address: str, may_move: bool) -> None:
    studio.pages.arrived.connect(
        guarded(lambda: start_repair(studio, may_move)), Qt.ConnectionType.SingleShotConnection
    )
    studio.browser.open(address)


def _offer(studio: Studio, old: Wrapper, proposal: Proposal, may_move: bool) -> None:
    studio.shell.status("")
    if proposal.changed or not proposal.complete:
        RepairDialog(studio, old, proposal).open()
    elif has_learnt_request(old):  # The page is as it was, so it is the request that may have changed.
        studio.shell.actions_by_id[ActionId.FIND_REQUEST].trigger()
    elif may_move and (suspect := suspect_of(old)):
        _repair_at(studio, suspect, may_move=False)
    else:
        studio.shell.banner("health", "The wrapper needs no repair on this page.", tone="good")


class RepairDialog(Dialog):
    def __init__(self, studio: Studio, old: Wrapper, proposal: Proposal) -> None:
        self.studio, self.old, self.proposal = studio, old, proposal
        self.table, self.records, self.tabs, self.summary = _table(), RecordTable(), QTabWidget(), label("", "title")
        self.tabs.addTab(self.table, "Before and after")
        self.tabs.addTab(self.records, "New rows")
        advice = "Compare the values, then accept. The old version is kept, and Undo brings it back."
        if not proposal.changed:
            advice = "What is missing was not found on this page. Open one that shows it, or click it anew."
        body = column(self.summary, label(advice, "muted", wrap=True), self.tabs)
        super().__init__(studio.shell, "Repair the wrapper", body, "Accept repair", self._take)
        self._show(proposal)
        self.resize(1080, 560)

    def _show(self, proposal: Proposal) -> None:
        self.proposal = proposal
        self.summary.setText(sentence(proposal.summary))
        self.records.show_records(proposal.records, proposal.wrapper.buckets[0])
        self.tabs.setTabText(1, f"New rows ({len(proposal.records):,})")
        self.ok_button.setEnabled(proposal.changed)
        self.table.setRowCount(0)
        for change in proposal.changes:
            _add_row(self.table, _items(change))
            for number, option in enumerate(change.options, 1):
                at = _add_row(self.table, _option_items(option))
                self.table.setCellWidget(at, _HEADINGS.index("Result"), self._chooser(change, number))

    def _chooser(self, change: Change, number: int) -> QWidget:
        choose = button("Use these instead", partial(self._choose, change.name, number))
        choose.setAutoDefault(False)
        return row(named(choose, f"Use candidate {number} for {change.trail[-1]}"), None, margins=4)

    def _choose(self, name: str, number: int) -> None:
        self._show(self.proposal.choose(name, number))

    def _take(self) -> None:
        document = self.studio.document
        if document.wrapper != self.old:
            raise StudioError("the wrapper was edited meanwhile; repair it again")
        kept = keep_old_version(document.path) if document.path else None
        document.edit("Repair", self.proposal.wrapper)
        text = "The wrapper is repaired." + (f" Save it to finish; the old version is {kept.name}." if kept else "")
        self.studio.shell.banner("health", text, tone="good")


def _table() -> QTableWidget:
    table = QTableWidget(0, len(_HEADINGS))
    table.setAccessibleName("Rules and values, before and after")
    table.setHorizontalHeaderLabels(_HEADINGS)
    table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(2 * table.fontMetrics().lineSpacing() + 14)
    table.setShowGrid(False)
    table.setAlternatingRowColors(True)
    table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    for narrow, width in enumerate((120, 190)):
        table.horizontalHeader().setSectionResizeMode(narrow, QHeaderView.ResizeMode.Interactive)
        table.setColumnWidth(narrow, width)
    return table


def _add_row(table: QTableWidget, items: list[QTableWidgetItem]) -> int:
    at = table.rowCount()
    table.insertRow(at)
    for place, item in enumerate(items):
        table.setItem(at, place, item)
    return at


def _option_items(option: Option) -> list[QTableWidgetItem]:
    items = [*(_item([text], 90) for text in ("", "", "", option.rule, "")), _item(list(option.values), 28)]
    for item in items:
        item.setForeground(QColor(theme.colour("muted")))
    return items


def _items(change: Change) -> list[QTableWidgetItem]:
    texts = [change.trail[-1], change.result, change.old_rule, change.new_rule]
    items = [_item([text], 90) for text in texts]
    items += [_item(list(change.old_values), 28), _item(list(change.new_values), 28)]
    if change.note:
        items[-1] = _item([sentence(change.note)], 90)
    tone = "warning" if change.outcome != "lost" and change.confidence < _DOUBTFUL else _TONES[change.outcome]
    items[1].setIcon(theme.icon(_ICONS[change.outcome], tone))
    items[1].setForeground(QColor(theme.colour(tone)))
    return items


def _item(lines: list[str], width: int) -> QTableWidgetItem:
    item = QTableWidgetItem("\n".join(shortened(line, width) for line in lines[:2]))
    item.setToolTip(tip("\n".join(lines)))
    return item
