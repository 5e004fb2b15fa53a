"""The dialog "Watch this site": how often, where the results go, and whom to tell."""

from dataclasses import replace

from PySide6.QtCore import QTimeZone
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from studio.crawl import Keywords
from studio.errors import StudioError
from studio.gui.notices import NoticeFields
from studio.gui.parts import Studio
from studio.gui.runs.keywords import KeywordsDialog
from studio.gui.runs.saving import ask_result_file
from studio.gui.watching.timing import TimingPicker
from studio.gui.watching.watcher import Watcher
from studio.gui.widgets import Dialog, button, label, named, row
from studio.model import SUFFIX, keywords_of
from studio.watching import Watch, job_of, prepared

_DAILY = "0 9 * * *"
_ABOUT_TIMES = "Checks go on from the tray when the window is closed, and catch up after sleep."
_ABOUT_RESULTS = (
    "A file is replaced by each complete check. A table in SQLite, PostgreSQL or MySQL is kept up to date. "
    "Leave this empty to see the changes only here."
)


def watch_open_wrapper(studio: Studio, watcher: Watcher) -> None:
    """Save the wrapper, since checks read its file, and ask for its keywords and the watch's settings."""

    def ask_settings(keywords: list[Keywords], labelled: bool) -> None:
        WatchDialog(studio, watcher, replace(watch, keywords=tuple(keywords), source=labelled or None)).open()

    document = studio.document
    if not document.wrapper.buckets:
        raise StudioError("first open a page and click the data that you want")
    if (document.modified or not document.path) and not studio.files.save():
        return
    assert document.path
    path, zone = str(document.path.resolve()), QTimeZone.systemTimeZoneId().toStdString()
    known = watcher.store.get(path) or Watch(name="", wrapper=path, cron=_DAILY, zone=zone)
    watch = replace(known, name=document.path.name.removesuffix(SUFFIX), zone=zone)
    if keywords_of(document.wrapper):
        KeywordsDialog(studio, list(watch.keywords), ask_settings, ok="Next").open()
    else:
        ask_settings([], False)


class WatchDialog(Dialog):
    def __init__(self, studio: Studio, watcher: Watcher, watch: Watch) -> None:
        self._studio, self._watcher, self._watch = studio, watcher, watch
        self.timing = TimingPicker(watch.cron)
        self.destination = named(QLineEdit(watch.destination), "Results go to")
        self.destination.setPlaceholderText("A file, or postgresql://USER:PASSWORD@HOST/DATABASE")
        form = QFormLayout(body := QWidget())
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("Check", self.timing)
        form.addRow("", label(_ABOUT_TIMES, "muted", wrap=True))
        form.addRow("Results go to", row(self.destination, button("Choose a file…", self._choose_file)))
        form.addRow("", label(_ABOUT_RESULTS, "muted", wrap=True))
        job = job_of(watch)
        self.notices = NoticeFields(form, studio.work, job.wrapper, job.bucket)
        ok = "Save" if watcher.store.get(watch.wrapper) else "Start watching"
        super().__init__(studio.shell, f"Watch {watch.name}", body, ok, self._save)
        self.setMinimumWidth(760)

    def _choose_file(self) -> None:
        if path := ask_result_file(self._studio.shell, "Where the results go", self._watch.name):
            self.destination.setText(str(path))

    def _save(self) -> None:
        chosen = replace(self._watch, cron=self.timing.cron, destination=self.destination.text().strip())
        watch = prepared(chosen)
        self.notices.save()
        self._watcher.save(watch)
        if self._studio.document.path:
            self._studio.shell.show_panel("watched")
