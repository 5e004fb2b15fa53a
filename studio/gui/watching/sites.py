"""The list of watched sites, on the first screen and as a panel."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QHeaderView, QPushButton, QTreeWidget, QTreeWidgetItem, QWidget

from studio.gui import changes, theme
from studio.gui.parts import Studio
from studio.gui.watching.watcher import Watcher
from studio.gui.watching.wording import details, health_sign, last_change
from studio.gui.widgets import button, fill, named, paragraph, row, sentence, set_role, tip
from studio.gui.work import guarded
from studio.watching import Watch
from studio.wording import local_time, shortened

_HEADINGS = ("Watched site", "Last change", "Health", "Next check")
_LONGEST_REASON, _NARROWEST_COLUMN = 220, 135


class WatchedSites(QWidget):
    def __init__(self, studio: Studio, watcher: Watcher, margins: int = 8) -> None:
        super().__init__()
        self._studio, self._watcher = studio, watcher
        self._watches: list[Watch] = []
        self.list, self.about = named(QTreeWidget(), "Watched sites"), paragraph()
        self.list.setHeaderLabels(_HEADINGS)
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.header().setMinimumSectionSize(_NARROWEST_COLUMN)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        show = self._button("Show changes", self._open, "compare-horizontal")
        self.check = self._button("Check now", watcher.check_now, "refresh")
        self.pause = self._button("Pause", lambda watch: watcher.set_paused(watch, not watch.paused))
        edit, remove = self._button("Settings…", self._edit), self._button("Stop watching…", self._remove)
        self._buttons = row(show, self.check, None, self.pause, edit, remove)
        fill(self, self.list, self.about, self._buttons, margins=margins, spacing=6).setStretch(0, 1)
        self.list.currentItemChanged.connect(self._describe)
        self.list.itemActivated.connect(guarded(show.click))
        watcher.changed.connect(self._refresh)
        self._refresh()

    @property
    def chosen(self) -> Watch | None:
        at = self.list.currentIndex().row()
        return self._watches[at] if 0 <= at < len(self._watches) else None

    def _button(self, text: str, act: Callable[[Watch], object], icon: str | None = None) -> QPushButton:
        return button(text, lambda: self.chosen and act(self.chosen), icon)

    def _refresh(self) -> None:
        chosen, scrolled = self.chosen, self.list.verticalScrollBar().value()
        self.list.clear()
        self._watches = self._watcher.watches
        items = {watch.wrapper: self._item(watch) for watch in self._watches}
        self.list.addTopLevelItems(list(items.values()))
        if items:
            self.list.setCurrentItem(items.get(chosen.wrapper if chosen else "") or next(iter(items.values())))
        self.list.verticalScrollBar().setValue(scrolled)
        self._describe()

    def _item(self, watch: Watch) -> QTreeWidgetItem:
        sign = health_sign(watch.status)
        due = "Paused" if watch.paused else "Checking…" if self._watcher.is_checking(watch) else local_time(watch.due)
        item = QTreeWidgetItem([watch.name, last_change(watch.status), sign.text, due])
        item.setIcon(_HEADINGS.index("Health"), theme.icon(sign.icon, sign.tone))
        item.setToolTip(0, tip(f"{watch.name}\n{watch.wrapper}"))
        return item

    def _describe(self) -> None:
        watch = self.chosen
        self._buttons.setEnabled(watch is not None)
        if watch is None:
            text, tone = "No site is watched. Open a wrapper, and choose Run › Watch this site.", "muted"
        elif fault := " ".join(map(sentence, filter(None, [watch.status.reason, watch.status.notice_fault]))):
            text, tone = fault, health_sign(watch.status).tone
        else:
            text, tone = details(watch), "muted"
        self.about.setText(shortened(text, _LONGEST_REASON))
        self.about.setToolTip(tip(text))
        set_role(self.about, tone)
        self.pause.setText("Go on" if watch and watch.paused else "Pause")
        self.check.setEnabled(bool(watch and not watch.paused and not self._watcher.is_checking(watch)))

    def _open(self, watch: Watch) -> None:
        studio, path = self._studio, Path(watch.wrapper)
        if studio.document.path != path:
            studio.files.open(watch.wrapper)
        if studio.document.path == path:
            change = watch.status.last_change
            changes.show_runs(studio, change and change.since, change and change.to)

    def _edit(self, watch: Watch) -> None:
        from studio.gui.watching.dialog import WatchDialog

        WatchDialog(self._studio, self._watcher, watch).open()

    def _remove(self, watch: Watch) -> None:
        text = f"“{watch.name}” is no longer checked. Its wrapper, results and history stay."
        if self._studio.shell.ask("Stop watching?", text, "Stop watching"):
            self._watcher.remove(watch)
