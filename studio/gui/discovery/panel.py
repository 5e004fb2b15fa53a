"""The proposed table, with the settings that refine it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFormLayout, QLineEdit, QMenu, QSizePolicy, QWidget

from studio.discover import (
    HEURISTIC_NAMES,
    DiscoverySettings,
    read_record_numbers,
    read_tag_separators,
    read_text_separators,
    write_text_separators,
)
from studio.errors import StudioError
from studio.gui.discovery.dialogs import ask_text, column_menu, show_structure
from studio.gui.discovery.offer import Offer, Option
from studio.gui.preview.table import RecordTable
from studio.gui.widgets import button, column, fill, label, row, sentence, set_role, tip
from studio.wording import counted


class DiscoveryPanel(QWidget):
    def __init__(self, offer: Offer) -> None:
        super().__init__()
        self.offer, self.table, self.message = offer, RecordTable(), label(wrap=True)
        self.shown: Option | None = None
        self.form = QFormLayout()
        self.form.setContentsMargins(0, 0, 0, 0)
        self.form.setVerticalSpacing(3)
        self.keywords = self._field("Keywords", "what you searched for", self._set_keywords)
        self.texts = self._field("Text separators", 'none; write as " - ", "|"', self._set_texts)
        self.tags = self._field("Tag separators", "br, td", self._set_tags)
        self.leaders = self._field("Representatives", "row numbers, as in 1, 4", self._set_leaders)
        self.hint = self._field("Alignment hint", "a text that marks one column", lambda text: offer.refine(hint=text))
        settings = QWidget()
        settings.setLayout(self.form)
        side = column(settings, None)
        side.setFixedWidth(340)
        self.heuristics = button("Heuristics", lambda: None)
        self.heuristics.setMenu(self._heuristics_menu())
        self.structure = button("Structure…", self._show_structure)
        self.reset = button("Reset", self._reset)
        self.more = button("More columns", offer.toggle_more)
        self.message.setMinimumWidth(200)
        sample = button("Add sample page…", self._ask_sample)
        top = row(self.message, self.reset, self.more, self.heuristics, sample, self.structure)
        body = row(self.table, side, spacing=10)
        for box in (top, body):
            box.layout().setStretch(0, 1)  # type: ignore[union-attr]
        fill(self, top, body, margins=(8, 6, 8, 4), spacing=4).setStretch(1, 1)
        self.table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        header = self.table.horizontalHeader()
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(lambda at: self._open_menu(header.logicalIndexAt(at)))
        header.sectionClicked.connect(self._open_menu)
        offer.changed.connect(self._update)
        self._update()

    def _field(self, name: str, example: str, apply: Callable[[str], object]) -> QLineEdit:
        def finished() -> None:
            if edit.isModified():
                edit.setModified(False)
                try:
                    apply(edit.text())
                except StudioError as error:
                    self.offer.refuse(error)

        edit = QLineEdit()
        edit.setAccessibleName(name)
        edit.setPlaceholderText(example)
        edit.editingFinished.connect(finished)
        self.form.addRow(label(name), edit)
        return edit

    def _set_keywords(self, text: str) -> None:
        self.offer.search_with(keywords=tuple(text.split()))

    def _set_texts(self, text: str) -> None:
        self.offer.refine(text_separators=read_text_separators(text), changes=())

    def _set_tags(self, text: str) -> None:
        self.offer.refine(tag_separators=read_tag_separators(text), changes=())

    def _set_leaders(self, text: str) -> None:
        self.offer.refine(representatives=read_record_numbers(text), changes=())

    def _reset(self) -> None:
        self.offer.refine(**{name: value for name, value in vars(self.offer.settings).items() if name != "number"})

    def _heuristics_menu(self) -> QMenu:
        menu = QMenu(self)
        for name in HEURISTIC_NAMES:
            action = menu.addAction(name.capitalize() if name == "fan-out" else name.replace("-", " ").capitalize())
            action.setCheckable(True)
            action.triggered.connect(partial(self._switch, name))
        return menu

    def _switch(self, name: str, *_: object) -> None:
        chosen = set(self.offer.settings.heuristics) ^ {name}
        try:
            self.offer.search_with(heuristics=tuple(each for each in HEURISTIC_NAMES if each in chosen))
        except StudioError as error:
            self.offer.refuse(error)

    def _ask_sample(self) -> None:
        studio = self.offer.studio
        studio.pages.require()

        def add(address: str) -> None:
            wrapper = studio.document.wrapper
            if not address.strip():
                raise StudioError("give the address of a page, or the path of a saved one")
            samples = tuple(dict.fromkeys((*wrapper.samples, studio.pages.address, address.strip())))
            studio.document.edit("Add sample page", replace(wrapper, samples=samples))
            self.offer.ask()

        question = "The address of another page of this list, another detail page, or a search with one hit:"
        ask_text(self, "Add sample page", question, "", "Add", add)

    def _show_structure(self) -> None:
        if option := self.offer.current:
            show_structure(self.offer.studio, option.proposal)

    def _open_menu(self, at: int) -> None:
        if self.offer.current and at >= 0:
            header = self.table.horizontalHeader()
            corner = header.viewport().mapToGlobal(QPoint(header.sectionViewportPosition(at), header.height()))
            column_menu(self, self.offer, self.table.content.heads[at].name).popup(corner)

    def _update(self) -> None:
        offer, option = self.offer, self.offer.current
        self.message.setText(self._message())
        set_role(self.message, "error" if offer.fault else "muted")
        for action, name in zip(self.heuristics.menu().actions(), HEURISTIC_NAMES, strict=True):
            action.setChecked(name in offer.settings.heuristics)
        for widget in (self.texts, self.tags, self.leaders, self.hint, self.structure):
            widget.setEnabled(option is not None)
        self.reset.setVisible(option is not None and replace(option.settings, number=1) != offer.settings)
        self._update_more(option)
        if option is not self.shown:
            self.shown = option
            self._fill(option)

    def _update_more(self, option: Option | None) -> None:
        left_out = option.proposal.table.left_out if option else ()
        has_minor = option is not None and any(column.is_minor for column in option.proposal.table.columns)
        self.more.setVisible(bool(left_out) or has_minor)
        self.more.setText(counted(len(left_out), "more column") if left_out else "Fewer columns")
        self.more.setToolTip(tip(", ".join(left_out)))

    def _message(self) -> str:
        offer = self.offer
        if offer.fault or offer.busy:
            return sentence(offer.fault) or "Looking for records…"
        faults = filter(None, map(offer.studio.pages.shelf.fault, offer.studio.document.wrapper.samples))
        if fault := next(faults, None):
            return f"A sample page could not be loaded. {fault}"
        if offer.current:
            return "Click a heading to rename, retype, split, merge or drop its column."
        if offer.is_open:
            return "This page has no list. For a detail page, add another one as a sample."
        return "Choose Wrapper > Discover records to look for a table on this page."

    def _fill(self, option: Option | None) -> None:
        settings, table = (option.settings, option.proposal.table) if option else (DiscoverySettings(), None)
        if option:
            self.table.show_records(option.records, option.bucket)
        else:
            self.table.show_rows([], [])
        texts, tags = settings.text_separators, settings.tag_separators
        self.texts.setText(write_text_separators(table.text_separators if table and texts is None else texts or ()))
        self.tags.setText(", ".join(table.tag_separators if table and tags is None else tags or ()))
        self.leaders.setText(", ".join(map(str, settings.representatives)))
        self.hint.setText(settings.hint)
        self.keywords.setText(" ".join(self.offer.settings.keywords))
        for edit in (self.texts, self.tags):
            edit.setCursorPosition(0)
            edit.setToolTip(tip(edit.text()))
