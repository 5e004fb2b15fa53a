"""Where a run starts, which records it keeps, and how hard it presses the site."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QPlainTextEdit, QTabWidget, QWidget

from studio.crawl import addresses_in, as_list_text, limits, read_addresses
from studio.errors import StudioError
from studio.fetch import TIMEOUT_SECONDS, Access, pairs_of
from studio.gui.parts import Studio
from studio.gui.runs.trial_job import trial_job
from studio.gui.widgets import Dialog, button, column, label, row
from studio.model import RunOptions

# By option: its label, the text that shows while it is not set, and its type.
_RECORDS: dict[str, tuple[str, str, type]] = {
    "where": ("Keep only rows where", 'such as: price < 20 and title contains "sea"', str),
    "unique": ("Drop duplicates by", "columns, separated by commas; * for all", tuple),
    "download": ("Download the files of", "link or image columns, separated by commas", tuple),
    "only_new": ("Only rows that are new or changed since the last such run", "", bool),
    "source": ("Add each row's address, time and keywords", "", bool),
}
_PACE: dict[str, tuple[str, str, type]] = {
    "max_pages": ("List pages in all", "no limit", int),
    "pages_each": ("List pages for each start", "no limit", int),
    "accept_first": ("Rows that the site shows at most", "all that it states", int),
    "delay": ("Seconds between requests", f"{limits.DELAY_SECONDS:g}", float),
    "concurrency": ("Requests at once to a site", f"{limits.CONCURRENCY}", int),
    "timeout": ("Seconds to wait for a page", f"{TIMEOUT_SECONDS:g}", float),
    "retries": ("Further tries after a fault", f"{limits.RETRIES}", int),
}
_START = "One address to a line. An address may hold a range such as [1-100] or [000-100:10], or be a sitemap.xml."
_SECRET = "These go only to the sites where the run starts. They are not saved, and last until the window closes."


class SettingsDialog(Dialog):
    def __init__(self, studio: Studio, access: Access, keep_access: Callable[[Access], object]) -> None:
        self.studio, self._keep_access = studio, keep_access
        self.options = studio.document.wrapper.options or RunOptions()
        self.inputs: dict[str, QLineEdit | QCheckBox] = {}
        self.start = QPlainTextEdit("\n".join(studio.document.wrapper.start))
        self.start.setAccessibleName("Start addresses")
        self.start.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.headers, self.proxy = (
            QPlainTextEdit("\n".join(map(": ".join, access.headers))),
            QLineEdit(access.proxy or ""),
        )
        self.headers.setPlaceholderText("Name: value")
        self.proxy.setPlaceholderText("http://proxy.example:8080")
        adding = row(
            button("Add from a file…", self._add_list), button("Add a folder of pages…", self._add_folder), None
        )
        self.tabs = QTabWidget()
        self.tabs.addTab(column(label(_START, "muted", wrap=True), self.start, adding, margins=10), "Start")
        self.tabs.addTab(_form([self._input(name, *about) for name, about in _RECORDS.items()]), "Rows")
        self.tabs.addTab(_form([self._input(name, *about) for name, about in _PACE.items()]), "Limits")
        secret = [("", label(_SECRET, "muted", wrap=True)), ("Headers", self.headers), ("Proxy", self.proxy)]
        self.tabs.addTab(_form(secret), "Access")
        super().__init__(studio.shell, "Run settings", self.tabs, accept=self._keep)
        self.resize(600, 380)

    def _input(self, name: str, title: str, unset: str, kind: type) -> tuple[str, QWidget]:
        value = getattr(self.options, name)
        if kind is bool:
            self.inputs[name] = box = QCheckBox(title)
            box.setChecked(bool(value))
            return "", box
        self.inputs[name] = line = QLineEdit("" if value is None else ", ".join(value) if kind is tuple else str(value))
        line.setPlaceholderText(unset)
        return title, line

    def _value(self, name: str, title: str, kind: type) -> Any:
        field = self.inputs[name]
        if isinstance(field, QCheckBox):
            return field.isChecked() or None
        if not (text := field.text().strip()) or kind is str:
            return text or None
        if kind is tuple:
            return tuple(filter(None, map(str.strip, text.split(","))))
        try:
            return kind(text.replace(",", ".") if kind is float else text)
        except ValueError:
            wanted = "a whole number" if kind is int else "a number"
            raise StudioError(f"“{title}” takes {wanted}, not {text!r}") from None

    def _add_list(self) -> None:
        if path := self.studio.shell.ask_open("A list of addresses", "Lists (*.txt *.csv *.tsv);;All files (*)"):
            notes: list[str] = []
            self.start.appendPlainText(as_list_text(read_addresses(path, notes.append)))
            self.studio.shell.status("; ".join(notes))

    def _add_folder(self) -> None:
        if folder := self.studio.shell.ask_folder("A folder of saved pages"):
            self.start.appendPlainText(str(folder))

    def _starts(self) -> tuple[str, ...]:
        lines = list(filter(None, map(str.strip, self.start.toPlainText().splitlines())))
        own = set(self.studio.document.wrapper.start)
        starts: list[str] = []
        for settled, group in groupby(lines, lambda line: line in own or Path(line).is_absolute()):
            some = list(group)
            starts += some if settled else addresses_in("\n".join(some), "Start", self.studio.shell.status)
        return tuple(dict.fromkeys(starts))

    def _keep(self) -> None:
        document = self.studio.document
        values = {name: self._value(name, title, kind) for name, (title, _, kind) in (_RECORDS | _PACE).items()}
        options = replace(self.options, **values)
        wrapper = replace(document.wrapper, start=self._starts(), options=None if options == RunOptions() else options)
        headers = pairs_of(filter(str.strip, self.headers.toPlainText().splitlines()), ":", "Name: value")
        access = Access(headers, proxy=self.proxy.text().strip() or None)
        if wrapper.buckets and (wrapper.start or wrapper.search):
            trial_job(wrapper, document.path)
        document.edit("Change the run settings", wrapper)
        self._keep_access(access)


def _form(rows: Sequence[tuple[str, QWidget]]) -> QWidget:
    form = QFormLayout(page := QWidget())
    for title, widget in rows:
        widget.setAccessibleName(title)
        form.addRow(*((title, widget) if title else (widget,)))
    return page
