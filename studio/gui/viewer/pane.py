"""The browser pane: the page, its breadcrumb, and the address bar that the toolbar shows."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWebEngineCore import QWebEnginePage
from PySide6.QtWidgets import QLineEdit, QProgressBar, QSizePolicy, QStackedWidget, QWidget

from studio.gui.parts import Studio
from studio.gui.viewer.breadcrumb import Breadcrumb
from studio.gui.viewer.frame import PageFrame
from studio.gui.widgets import button, column, fill, named, paragraph, row, set_role, toggle, tool_button
from studio.gui.work import guarded
from studio.wording import shortened

_Go = QWebEnginePage.WebAction


class BrowserPane(QWidget):
    def __init__(self, studio: Studio, welcome: QWidget) -> None:
        super().__init__()
        self.studio, self.browser = studio, studio.browser
        self.address = named(QLineEdit(placeholderText="Web address or file"), "Address")
        set_role(self.address, "address")
        self.progress = named(QProgressBar(textVisible=False), "Loading")
        self.progress.setFixedHeight(2)
        set_role(self.progress, "thin")
        pick, browse = (partial(self.browser.set_picking, picking) for picking in (True, False))
        self.pick = tool_button("cursor-default-click-outline", "Clicks choose data (F4)", pick, "Pick")
        self.browse = tool_button("hand-pointing-up", "Clicks use the page as a browser does (F4)", browse, "Browse")
        steps = (
            self._step("arrow-left", "Back", _Go.Back, "Alt+Left"),
            self._step("arrow-right", "Forward", _Go.Forward, "Alt+Right"),
            self._step("refresh", "Reload", _Go.Reload, "Ctrl+R"),
        )
        bar = row(*steps, self.address, self.pick, self.browse, spacing=3)
        bar.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        studio.shell.add_address_bar(bar)
        self.detail_bar = self._detail_bar()
        self.welcome, self.frame, self.breadcrumb = welcome, PageFrame(self.browser.view), Breadcrumb(studio)
        self.stack = studio.shell.page_area = QStackedWidget()
        self.stack.addWidget(welcome)
        self.stack.addWidget(column(self.progress, self.frame, spacing=0))
        fill(self, self.stack, self.breadcrumb)
        self._listen()

    def leave_welcome(self) -> None:
        self.stack.removeWidget(self.welcome)  # A stack is as large as its largest page, shown or not.

    def focus_address(self) -> None:
        self.address.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.address.selectAll()

    def _step(self, icon: str, name: str, go: QWebEnginePage.WebAction, shortcut: str) -> QWidget:
        action = self.browser.page.action(go)
        tool = tool_button(icon, name, partial(self.browser.page.triggerAction, go))
        tool.setShortcut(shortcut)
        tool.setEnabled(action.isEnabled())
        action.enabledChanged.connect(tool.setEnabled)
        return tool

    def _detail_bar(self) -> QWidget:
        pages = self.studio.pages
        text = paragraph("This page belongs to one row. Click a value to add it, or an item to read this page's list.")
        another = button("Show another", pages.show_another)
        pages.context_changed.connect(lambda: another.setVisible(pages.has_others))
        bar = column(text, row(button("Back to the list", pages.leave), another, None), margins=9)
        self.studio.shell.add_bar(bar)
        bar.hide()
        return bar

    def _listen(self) -> None:
        browser, shell, pages = self.browser, self.studio.shell, self.studio.pages
        self.address.returnPressed.connect(guarded(lambda: browser.open(self.address.text())))
        browser.page.urlChanged.connect(self._show_address)
        browser.page.loadProgress.connect(lambda done: self.progress.setValue(done % 100))
        browser.page.loadStarted.connect(lambda: list(map(shell.dismiss, ("page", "error", "click", "next"))))
        browser.page.alerted.connect(lambda text: shell.status(f"The page says: {shortened(text, 200)}"))
        browser.on("consent", lambda message: shell.status(f"Closed the cookie banner with “{message['label']}”."))
        browser.failed.connect(self._offer_reload)
        browser.crashed.connect(partial(self._offer_reload, "The page crashed. Your wrapper is unharmed."))
        self.studio.document.changed.connect(partial(shell.dismiss, "error"))
        browser.mode_changed.connect(self._show_mode)
        pages.context_changed.connect(lambda: self.detail_bar.setVisible(bool(pages.context)))
        self._show_mode()

    def _show_address(self) -> None:
        self.address.setText(self.browser.url)
        self.address.setCursorPosition(0)

    def _show_mode(self) -> None:
        for tool, picking in ((self.pick, True), (self.browse, False)):
            toggle(tool, self.browser.picking == picking)

    def _offer_reload(self, text: str) -> None:
        self.studio.shell.banner("page", text, ("Reload", self.browser.view.reload), tone="error")
