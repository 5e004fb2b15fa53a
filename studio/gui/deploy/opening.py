"""The dialog that opens one of a server's wrappers."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from studio.gui.deploy.connecting import ServerDialog
from studio.gui.parts import Studio
from studio.model import Wrapper
from studio.repository.client import Client

ENTRY = Qt.ItemDataRole.UserRole


class OpenDialog(ServerDialog):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, "Open from server", "Sign in")
        self.search = self.add_line("Find")
        self.search.setPlaceholderText("Name, site or property")
        self.search.textEdited.connect(self._list)
        self.entries = QTreeWidget()
        self.entries.setRootIsDecorated(False)
        self.entries.setAccessibleName("Wrappers on the server")
        self.entries.setHeaderLabels(["Wrapper", "Site", "Owner", "Version"])
        self.entries.itemDoubleClicked.connect(self.accept)
        self.form.addRow(self.entries)
        self.server.textEdited.connect(self._forget)
        self.resize(620, 440)
        if self.signed_in:
            self._list()

    def accept(self) -> None:
        if self.signed_in and (chosen := self.entries.currentItem()):
            entry = chosen.data(0, ENTRY)
            self.call(lambda client: client.pull(entry), self._open)
        else:
            self._list()

    def _forget(self) -> None:
        self.entries.clear()
        self.ok_button.setText("Sign in")

    def _list(self) -> None:
        words = self.search.text()
        self.call(lambda client: client.wrappers(words), self._show)

    def _show(self, _: Client, entries: list[dict[str, Any]]) -> None:
        self.entries.clear()
        for entry in entries:
            texts = [entry["name"], ", ".join(entry["sites"]), entry["owner"], str(entry["version"])]
            QTreeWidgetItem(self.entries, texts).setData(0, ENTRY, entry)
        for column, width in enumerate((190, 190, 110)):
            self.entries.setColumnWidth(column, width)
        if first := self.entries.topLevelItem(0):
            self.entries.setCurrentItem(first)
        self.ok_button.setText("Open")
        self.ok_button.setEnabled(bool(entries))

    def _open(self, _: Client, wrapper: Wrapper) -> None:
        self.close_as_done()
        self.studio.files.adopt(wrapper)
