"""Asks for a result file, and tells where the rows went."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from studio.gui.shell.window import Shell
from studio.model import unique_name
from studio.output import Written
from studio.wording import counted

_FILES = (
    "Excel workbook (*.xlsx);;CSV (*.csv);;JSON (*.json);;JSON Lines (*.jsonl);;XML (*.xml);;"
    "SQLite (*.sqlite);;Parquet (*.parquet)"
)


def ask_result_file(shell: Shell, title: str, name: str) -> Path | None:
    return shell.ask_save(title, f"{unique_name(name).replace('.', '-')}.xlsx", _FILES)


def tell_saved(shell: Shell, written: Written) -> None:
    place = written.place
    shell.status("")
    actions = [("Open it", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(place)))] if place else []
    if written.diverted:
        shell.banner("saved records", written.notice, *actions, tone="warning")
    else:
        shell.banner("saved records", f"Saved {counted(written.records, 'row')} to {place}", *actions, tone="good")
