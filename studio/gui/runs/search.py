"""Teaching a wrapper to search: by a form of the open page, or by a result page's address."""

from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

from PySide6.QtWidgets import QFormLayout, QLineEdit, QTabWidget, QWidget

from studio.crawl import search_from_address
from studio.errors import StudioError
from studio.fetch import is_web
from studio.gui.action_ids import ActionId
from studio.gui.parts import Studio
from studio.gui.runs.form_fields import FormFields, name_box
from studio.gui.widgets import Dialog, button, column, label, row, sentence
from studio.model import Search, name_fault
from studio.page import Page

_HOW = "Search on the site, then tell the words that you typed. Runs will put other words in their place."
_WORD_ROWS = 3


class SearchDialog(Dialog):
    def __init__(self, studio: Studio) -> None:
        self.studio, page, wrapper = studio, studio.pages.require(), studio.document.wrapper
        if not is_web(studio.pages.address):
            raise StudioError("a saved page cannot be searched; open the site's own search page")
        self.by_form, self.by_address = FormFields(studio), _AddressWords(studio, page)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.by_form, "By a form on this page")
        self.tabs.addTab(self.by_address, "By a result page's address")
        self.tabs.setCurrentIndex(int(not wrapper.search.form if wrapper.search else not self.by_form.forms))
        now = []
        if wrapper.search:
            names = ", ".join(keyword.name for keyword in wrapper.search.keywords)
            about = label(f"The wrapper now searches for {names} at {wrapper.search.url}", "muted", wrap=True)
            now = [row(about, None, button("Stop searching", self._remove))]
        super().__init__(studio.shell, "Search by keywords", column(*now, self.tabs), accept=self._keep)
        if wrapper.buckets:
            self.add_button("Run…", self._keep_and_run)
        self.resize(720, 340)

    def _keep(self) -> None:
        search = (self.by_address if self.tabs.currentIndex() else self.by_form).search()
        names = [keyword.name for keyword in search.keywords]
        for name in names:
            if fault := name_fault(name) or (names.count(name) > 1 and f"two keywords are called {name!r}"):
                raise StudioError(fault)
        self.studio.document.edit("Search by keywords", replace(self.studio.document.wrapper, search=search))
        self.studio.shell.banner("search", f"Run will now ask what to search for: {', '.join(names)}.", tone="good")

    def _keep_and_run(self) -> None:
        self.accept()
        if not self.isVisible():
            self.studio.shell.actions_by_id[ActionId.RUN].trigger()

    def _remove(self) -> None:
        self.studio.document.edit("Stop searching", replace(self.studio.document.wrapper, search=None))
        self.reject()


class _AddressWords(QWidget):
    def __init__(self, studio: Studio, page: Page) -> None:
        super().__init__()
        self._encoding = (studio.pages.served or page).query_encoding
        self.address, self.result = QLineEdit(studio.pages.address), label(role="muted", wrap=True)
        self.words = [QLineEdit() for _ in range(_WORD_ROWS)]
        self.names = [name_box(studio.document.wrapper, "" if at else "words") for at in range(_WORD_ROWS)]
        form = QFormLayout(self)
        form.addRow(label(_HOW, "muted", wrap=True))
        form.addRow("Result address", self.address)
        for at, (words, name) in enumerate(zip(self.words, self.names, strict=True)):
            words.setAccessibleName(f"Typed words {at + 1}")
            form.addRow("and also" if at else "I typed", row(words, label("as the keyword"), name))
            words.textChanged.connect(self._derive)
            name.currentTextChanged.connect(self._derive)
        form.addRow("Runs will ask for", self.result)
        self.address.textChanged.connect(self._derive)
        self.words[0].setText(_likely_words(page, studio.pages.address))

    def search(self) -> Search:
        rows = [(name.currentText().strip(), words.text()) for name, words in zip(self.names, self.words, strict=True)]
        typed = [(name, words) for name, words in rows if words.strip()]
        if len(dict(typed)) < len(typed) or not all(dict(typed)):
            raise StudioError("give each keyword a name of its own")
        return search_from_address(self.address.text(), dict(typed), self._encoding)

    def _derive(self) -> None:
        try:
            self.result.setText(self.search().url)
        except StudioError as error:
            self.result.setText(sentence(error))


def _likely_words(page: Page, address: str) -> str:
    """A result page usually shows the words again in its search box."""
    asked = {value for _, value in parse_qsl(urlsplit(address).query)}
    boxes = page.document.select("input[type=search], input[type=text], input:not([type])")
    return next((value for box in boxes if (value := box.attr("value")) and value in asked), "")
