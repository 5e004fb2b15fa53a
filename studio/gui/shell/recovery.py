"""An autosave for each window. One that no running window holds is what a crash left behind."""

import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile

from studio import model
from studio.errors import StudioError
from studio.files import data_folder, read_bytes, write_bytes
from studio.gui.parts import Studio
from studio.gui.work import report
from studio.limits import WRAPPER_BYTES


def _lock_of(autosave: Path) -> QLockFile:
    lock = QLockFile(str(autosave.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # Stale only when its process has gone, however old it is.
    return lock


class Recovery:
    def __init__(self, studio: Studio) -> None:
        self.studio = studio
        self.folder = data_folder() / "autosave"
        self.folder.mkdir(exist_ok=True)
        self.path = self.folder / f"{secrets.token_hex(8)}.json"
        self.lock = _lock_of(self.path)
        self.lock.tryLock(0)
        self.writer = ThreadPoolExecutor(1)  # In order, and without making the window wait for the disk.
        studio.document.changed.connect(self._keep)
        studio.document.saved.connect(self._keep)
        studio.shell.closing.connect(self._close)

    def offer(self) -> None:
        for left in sorted(self.folder.glob("[!.]*.json"), key=lambda path: -path.stat().st_mtime):
            lock = _lock_of(left)
            if lock.tryLock(0):
                lock.unlock()
                choices = ("Recover", partial(self._recover, left)), ("Discard", partial(self._forget, left))
                self.studio.shell.banner(
                    "recovery", "Wrapper Studio stopped before your work was saved.", *choices, tone="warning"
                )
                return

    def _recover(self, left: Path) -> None:
        try:
            kept = json.loads(read_bytes(left, WRAPPER_BYTES))
        except ValueError:
            raise StudioError(f"{left}: is damaged, and cannot be recovered") from None
        wrapper = model.from_json(kept["wrapper"], str(left))
        if self.studio.files.may_discard():
            self.studio.files.start_on(wrapper, None)
            self.studio.document.path = Path(kept["path"]) if kept["path"] else None
            self._keep()
            self.writer.submit(left.unlink, missing_ok=True)

    def _forget(self, left: Path) -> None:
        left.unlink(missing_ok=True)
        self.offer()

    def _keep(self) -> None:
        document = self.studio.document
        if document.modified:
            self.writer.submit(self._write, document.wrapper, document.path)
        else:
            self.writer.submit(self.path.unlink, missing_ok=True)

    def _write(self, wrapper: model.Wrapper, path: Path | None) -> None:
        try:
            write_bytes(self.path, json.dumps({"path": str(path or ""), "wrapper": model.to_json(wrapper)}).encode())
        except StudioError as error:
            self.studio.work.post(partial(report, StudioError(f"the autosave failed, so save soon. {error}")))

    def _close(self) -> None:
        self.studio.document.blockSignals(True)
        self.writer.shutdown()
        self.path.unlink(missing_ok=True)
        self.lock.unlock()
