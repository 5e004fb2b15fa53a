"""The dialog that puts the open wrapper on a server."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox

from studio.errors import StudioError
from studio.gui.deploy.connecting import ServerDialog
from studio.gui.parts import Studio
from studio.gui.widgets import label, sentence
from studio.repository.client import Client
from studio.repository.errors import Unconfirmed

_BY_HAND = "Your sign-in stays on this computer. For the server to sign in, first use Wrapper > Record the login."


class DeployDialog(ServerDialog):
    def __init__(self, studio: Studio) -> None:
        if not studio.document.wrapper.buckets:
            raise StudioError("there is nothing to deploy yet: click the data that you want first")
        super().__init__(studio, "Deploy to server", "Deploy")
        self.name = self.add_line("Wrapper's name", studio.document.wrapper.name)
        self.note = self.add_line("What is new")
        self.note.setPlaceholderText("Optional")
        self.shared = QCheckBox("Share it with every account on the server")
        self.form.addRow("", self.shared)
        self.form.addRow(label("If you have a wrapper of this name there, this becomes its next version.", "muted"))
        if (browsing := studio.document.wrapper.browsing) and browsing.cookies and not browsing.login:
            self.form.addRow(label(_BY_HAND, "warning", wrap=True))

    def accept(self) -> None:
        self._deploy(confirmed=False)

    def _refused(self, error: StudioError) -> None:
        super()._refused(error)
        if isinstance(error, Unconfirmed) and self.studio.shell.ask("Replace it?", sentence(error), "Replace"):
            self._deploy(confirmed=True)

    def _deploy(self, confirmed: bool) -> None:
        remembered, name = self.studio.files.remembering(), self.name.text().strip()
        note, shared = self.note.text(), self.shared.isChecked() or None
        folder = self.studio.document.path and self.studio.document.path.parent
        self.call(
            lambda client: client.deploy(replace(remembered(), name=name), note, shared, folder, confirmed),
            self._deployed,
        )

    def _deployed(self, client: Client, entry: dict[str, Any]) -> None:
        document, address = self.studio.document, QUrl(client.page_of(entry))
        document.edit("Rename the wrapper", replace(document.wrapper, name=entry["name"]))
        self.studio.shell.dismiss("next")
        self.studio.shell.banner(
            "deploy",
            f"Deployed “{entry['name']}” as version {entry['version']} to {client.url}.",
            ("Open its page", lambda: QDesktopServices.openUrl(address)),
            tone="good",
        )
        self.close_as_done()
