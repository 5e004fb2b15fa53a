"""The questions that wait for an answer."""

from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMessageBox

from studio.files import data_folder
from studio.gui.widgets import button


class Asking(QMainWindow):
    """Each gives None when the user cancels. File dialogs start where the last one ended."""

    def __init__(self) -> None:
        super().__init__()
        self.settings = QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat, self)

    def ask(self, title: str, text: str, *choices: str) -> str | None:
        box = QMessageBox(QMessageBox.Icon.NoIcon, title, "", QMessageBox.StandardButton.Cancel, self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(text)
        buttons = [button(choice, lambda: None, primary=choice == choices[0]) for choice in choices]
        for one in buttons:
            box.addButton(one, QMessageBox.ButtonRole.AcceptRole)
        box.setDefaultButton(buttons[0])
        box.exec()
        box.deleteLater()
        return next((choice for choice, one in zip(choices, buttons, strict=True) if one == box.clickedButton()), None)

    def ask_open(self, title: str, filter: str) -> Path | None:
        return self._remembered(QFileDialog.getOpenFileName(self, title, str(self._folder()), filter)[0])

    def ask_save(self, title: str, name: str, filter: str) -> Path | None:
        dialog = QFileDialog(self, title, str(self._folder()), filter)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile(name)
        dialog.setDefaultSuffix(Path(name).suffix)
        dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(kind.rpartition("*.")[2].rstrip(")")))
        chosen = dialog.selectedFiles()[0] if dialog.exec() else ""
        dialog.deleteLater()
        return self._remembered(chosen)

    def ask_folder(self, title: str) -> Path | None:
        return self._remembered(QFileDialog.getExistingDirectory(self, title, str(self._folder())))

    def _folder(self) -> Path:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        folder = Path(str(self.settings.value("folder", documents)))
        return folder if folder.is_dir() else Path.home()

    def _remembered(self, chosen: str) -> Path | None:
        if not chosen:
            return None
        self.settings.setValue("folder", str(Path(chosen).parent))
        return Path(chosen)
