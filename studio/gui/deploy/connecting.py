"""The part that both dialogs share: which server, signing in to it, and asking it off the UI thread."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from studio.errors import StudioError
from studio.gui.parts import Studio
from studio.gui.widgets import Dialog, label, sentence
from studio.repository.client import Client
from studio.repository.errors import NotSignedIn

T = TypeVar("T")
JOB = "server"


class ServerDialog(Dialog):
    """The name and password are asked for only while there is no token for the server."""

    def __init__(self, studio: Studio, title: str, ok: str) -> None:
        body = QWidget()
        super().__init__(studio.shell, title, body, ok)
        self.studio, self.form = studio, QFormLayout(body)
        self.form.setContentsMargins(0, 0, 0, 0)
        remembered = Client.remembered()
        self.server = self.add_line("Server", remembered.url)
        self.hint = label("No server yet? The command “studio serve” starts one.", "muted")
        self.form.addRow("", self.hint)
        self.user, self.password = self.add_line("User name"), self.add_line("Password")
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self._trust(remembered)
        self.server.textEdited.connect(self._show_password)
        self.finished.connect(lambda: studio.work.cancel(JOB))

    @property
    def signed_in(self) -> bool:
        return bool(self._client.token) and self.server.text() == self._client.url

    def add_line(self, name: str, text: str = "") -> QLineEdit:
        line = QLineEdit(text)
        line.setAccessibleName(name)
        self.form.addRow(name, line)
        return line

    def call(self, request: Callable[[Client], T], done: Callable[[Client, T], object]) -> None:
        url, name, password = self.server.text(), self.user.text(), self.password.text()
        signing_in, known = not self.signed_in, self._client

        def job() -> tuple[Client, T]:
            if signing_in and not (name and password):
                raise NotSignedIn("enter your user name and password on this server")
            client = Client.sign_in(url, name, password) if signing_in else known
            if signing_in:
                client.remember()
            return client, request(client)

        def answered(answer: tuple[Client, T]) -> None:
            self.ok_button.setEnabled(True)
            self._trust(answer[0])
            done(*answer)

        self.fault.hide()
        self.ok_button.setEnabled(False)
        self.studio.work.run(JOB, job, answered, self._refused)

    def close_as_done(self) -> None:
        QDialog.accept(self)

    def _refused(self, error: StudioError) -> None:
        expired = isinstance(error, NotSignedIn) and self.signed_in
        self.ok_button.setEnabled(True)
        self.fault.setText("Your sign-in has ended. Sign in again." if expired else sentence(error))
        self.fault.show()
        if expired:
            self._trust(Client(self._client.url))

    def _trust(self, client: Client) -> None:
        self._client = client
        self.server.setText(client.url)
        self._show_password()
        if not client.token:
            self.user.setFocus()

    def _show_password(self) -> None:
        for line in (self.hint, self.user, self.password):
            self.form.setRowVisible(line, not self.signed_in)
