"""The Run panel: start, progress, pause, stop, results and earlier runs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from studio.crawl import Frontier, KeptRun, Keywords, kept_runs, new_frontier, open_frontier, plan_job, reopened
from studio.crawl.limits import SHOWN_ROWS
from studio.errors import StudioError
from studio.fetch import Access, is_web
from studio.gui import theme
from studio.gui.health.warning import warn_of_change
from studio.gui.parts import Studio
from studio.gui.runs.keywords import KeywordsDialog
from studio.gui.runs.outcome_banner import OUTCOME_BANNER, tell_outcome
from studio.gui.runs.results import Results
from studio.gui.runs.saving import ask_result_file, tell_saved
from studio.gui.runs.session import Session
from studio.gui.runs.settings import SettingsDialog
from studio.gui.runs.single_hit import offer_single_hit
from studio.gui.widgets import add_item, button, fill, popup_menu, row, set_role, short_label, tip, tool_button
from studio.gui.work import report
from studio.model import RunOptions, keywords_of, unique_name
from studio.wording import counted, local_time

_STATES = {"running": "Running", "paused": "Paused", "stopped": "Stopped", "finished": "Finished"}


class RunPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.studio, self.access = studio, Access()
        self.session: Session | None = None
        self._keywords: list[Keywords] = []
        self._run_again: Callable[[], object] = self.start
        self.status, self.bar, self.results = short_label(), QProgressBar(), Results(studio.work, self._open_page)
        self.bar.setAccessibleName("Pages read")
        self.bar.setFixedWidth(150)
        self.bar.setTextVisible(False)
        self.pause, self.stop = button("Pause", self._pause, "pause"), button("Stop", self._stop, "stop")
        self.again = button("Resume", self._resume, "refresh")
        self.save = button("Save spreadsheet", self._save, "file-table-outline", primary=True)
        self.earlier = tool_button("history", "Earlier runs", self.show_earlier)
        settings = tool_button("tune-variant", "Run settings", self.open_settings)
        top = row(
            self.bar, self.status, self.pause, self.stop, self.again, self.save, self.earlier, settings, margins=6
        )
        fill(self, top, self.results).setStretch(1, 1)
        self._timer = QTimer(self, interval=200)
        self._timer.timeout.connect(self._look)
        studio.shell.closing.connect(self._stop)
        studio.document.opened.connect(self._forget)
        self._look()

    def start(self) -> None:
        wrapper = self.studio.document.wrapper
        if not self._is_free():
            return
        if not (wrapper.buckets or wrapper.clues):
            raise StudioError("first open a page and click the data that you want")
        if keywords_of(wrapper):
            KeywordsDialog(self.studio, self._keywords, self._start_with).open()
        else:
            self.studio.before_run(self._with_cookies(), self._start_if_free)

    def open_settings(self) -> None:
        SettingsDialog(self.studio, self.access, partial(setattr, self, "access")).open()

    def show_earlier(self) -> None:
        self.studio.shell.show_panel("run")
        self.studio.work.run("earlier runs", kept_runs, self._offer)

    def _start_if_free(self) -> None:
        if self._is_free():
            self._start_with([])

    def _start_with(self, keywords: list[Keywords], labelled: bool = False) -> None:
        wrapper, path = self.studio.document.wrapper, self.studio.document.path
        sources = [] if wrapper.start or wrapper.search else list(filter(None, [self.studio.pages.address]))
        files = (path.parent if path else Path.home() / "Downloads") / f"{unique_name(wrapper.name)}_files"
        options = RunOptions(source=labelled or None)
        job = plan_job(
            wrapper, sources, keywords=keywords, options=options, folder=path and path.parent, downloads=files
        )
        self._keywords, self._run_again = keywords, partial(self._start_with, keywords, labelled)
        self._perform(partial(new_frontier, job))

    def _resume(self) -> None:
        if self.session and (path := self.session.path):
            self._perform(lambda: reopened(open_frontier(path)))

    def _perform(self, make_frontier: Callable[[], Frontier]) -> None:
        session = Session()
        self._show(session, partial(session.perform, make_frontier, self._with_cookies()))

    def _with_cookies(self) -> Access:
        """The run's access with the window's cookies, so that it gets the pages that the preview got."""
        return replace(self.access, jar=tuple(self.studio.browser.cookies()))

    def _forget(self) -> None:
        """Clear the last job's results for another wrapper. A run that is going stays, and all are in Earlier runs."""
        if not (self.session and self.session.is_going):
            self.session, self._keywords = None, []
            self.results.clear()
            self._look()

    def _load(self, run: KeptRun) -> None:
        if self._is_free():
            self._run_again = self.start
            self._show(session := Session(), partial(session.load, run))

    def _show(self, session: Session, work: Callable[[], None]) -> None:
        def ended(error: StudioError | None) -> None:
            self._look()
            self.studio.shell.history_changed.emit()
            warn_of_change(self.studio)
            tell_outcome(self.studio, session, self._run_again)
            if session.faults:
                self.studio.shell.banner("run faults", " ".join(session.faults), tone="warning")
            if error:
                report(error)
            elif session.unrecognised and self._keywords:
                offer_single_hit(self.studio, session.unrecognised, self._run_again)

        self.session = session
        self.results.clear()
        self.bar.setRange(0, 0)
        for banner in ("next", "search", "browser", "scrolling", "saved records", "run faults", OUTCOME_BANNER):
            self.studio.shell.dismiss(banner)
        self.studio.shell.show_panel("run")
        self.studio.work.run("run", work, ended, ended, long=True)
        self._timer.start()
        self._look()

    def _is_free(self) -> bool:
        if busy := bool(self.session and self.session.is_going):
            self.studio.shell.show_panel("run")
            self.studio.shell.status("A run is going. Stop it to start another.")
        return not busy

    def _look(self) -> None:
        session = self.session
        state, going = session.state if session else "", bool(session and session.is_going)
        for widget in (self.bar, self.pause, self.stop):
            widget.setVisible(going)
        self.pause.setText("Go on" if state == "paused" else "Pause")
        self.pause.setIcon(theme.icon("play" if state == "paused" else "pause", "muted"))
        retry = "Try failed pages again" if session and session.tally.failed else "Try the last pages again"
        self.again.setText("Resume" if state == "stopped" else retry)
        self.again.setVisible(bool(session and session.can_resume))
        self.save.setEnabled(bool(session and session.tally.records))
        self.status.setText(_told(session))
        self.status.setToolTip(tip(self.status.text()))
        set_role(self.status, "muted" if not session else "warning" if session.is_incomplete else "")
        if not (session and (self.results.catch_up(session) or going)):
            self._timer.stop()
        elif going:
            self.studio.work.run("run progress", session.progress, self._advance, lambda error: None, long=True)

    def _advance(self, progress: tuple[int, int]) -> None:
        self.bar.setRange(0, progress[1])
        self.bar.setValue(progress[0])

    def _pause(self) -> None:
        if self.session:
            self.session.set_paused(self.session.state == "running")
            self._look()

    def _stop(self) -> None:
        if self.session:
            self.session.stop()

    def _save(self) -> None:
        shell = self.studio.shell
        if self.session and (path := ask_result_file(shell, "Save the rows", self.session.name)):
            shell.status(f"Saving {path.name}…")
            self.studio.work.run(f"save {path}", partial(self.session.export, path), partial(tell_saved, shell))

    def _offer(self, runs: Sequence[KeptRun]) -> None:
        menu = popup_menu(self)
        for run in runs:
            add_item(menu, f"{local_time(run.started)}   {run.name}: {_in_brief(run)}", partial(self._load, run))
        if not runs:
            menu.addAction("No runs yet").setEnabled(False)
        menu.popup(self.earlier.mapToGlobal(self.earlier.rect().bottomLeft()))

    def _open_page(self, address: str) -> None:
        """A site chose this address, so it may not name a file."""
        if is_web(address):
            self.studio.browser.open(address)


def _in_brief(run: KeptRun) -> str:
    if not run.tally:
        return "not finished"
    rows = counted(run.tally.records, "row")
    return rows if run.outcome.complete else f"{rows}, incomplete"


def _counts(session: Session) -> str:
    """Return the counts as a sentence. Where records hold lists, the table has more rows than there are records."""
    if session.row_count > session.tally.records:
        return f"{counted(session.row_count, 'row')} in {session.tally.told('group', true_ends=False)}"
    return session.tally.told("row", true_ends=False)


def _told(session: Session | None) -> str:
    if not session:
        return "Press Run to read the whole site."
    is_short = session.state == "finished" and session.is_incomplete
    state = "Finished, but incomplete" if is_short else _STATES[session.state]
    sentences = [f"{state}: {_counts(session)}", *session.outcome.notes]
    if len(session.rows) >= SHOWN_ROWS:
        sentences.append(f"The table shows the first {len(session.rows):,} rows.")
    return " ".join(sentences)
