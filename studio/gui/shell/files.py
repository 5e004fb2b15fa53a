"""New, Open, Save and Export, the recent files, and the sample shop."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from studio.fetch import exempt_from_proxies, is_web
from studio.gui.document import Document
from studio.gui.limits import RECENT_FILES
from studio.gui.shell.window import Shell
from studio.gui.viewer.pages import Pages
from studio.gui.work import Work
from studio.model import SUFFIX, Wrapper, file_name
from studio.wording import counted

if TYPE_CHECKING:
    from studio.demo.site import SampleSite
    from studio.exchange.export import Exported

SAVE, DISCARD = "Save", "Don't save"
_SAMPLE_PORT = 48620  # The same at every start where it is free, so that a wrapper of the shop keeps working.
_WRAPPERS = (".json", ".yml", ".yaml")
_WRAPPER_KEYS = re.compile(rb'"(?:buckets|selectors|startUrl|baseSelector|css|xpath)"\s*:|\A\W*"format"\s*:\s*\d')
_SNIFFED_BYTES = 65536
_OPENS = "Wrappers and pages (*.json *.yml *.yaml *.html *.htm *.xhtml *.txt *.jsonl *.xml *.rss *.atom);;All files (*)"


class Files:
    def __init__(self, shell: Shell, document: Document, pages: Pages, work: Work) -> None:
        self.shell, self.document, self.pages, self.work = shell, document, pages, work
        self.site: SampleSite | None = None
        document.opened.connect(partial(shell.banners.keep_only, "recovery"))
        document.opened.connect(partial(shell.status, ""))
        shell.may_close = self.may_discard
        shell.closing.connect(lambda: self.site and self.site.close())

    @property
    def recent(self) -> list[Path]:
        return [Path(line) for line in str(self.shell.settings.value("recent", "")).splitlines()]

    def may_discard(self) -> bool:
        """Whether the document may go: it is saved, or the user said so."""
        if not self.document.modified:
            return True
        choice = self.shell.ask(
            "Unsaved changes", f"Save the changes to “{self.document.wrapper.name}”?", SAVE, DISCARD
        )
        if choice == SAVE:  # The document is about to go, so nothing can follow later.
            self.document.amend(self.remembering()())
        return self.save() if choice == SAVE else choice == DISCARD

    def new(self) -> None:
        if self.may_discard():
            self.document.replace(Wrapper())
            self.shell.panels.go_home()

    def ask_open(self) -> None:
        if path := self.shell.ask_open("Open a wrapper or a page", _OPENS):
            self.open(str(path))

    def open(self, target: str) -> None:
        """A wrapper of ours or of another tool, an exported folder, a saved page or an address."""
        if "://" in target or not _holds_wrapper(Path(target)):
            self.pages.browser.open(target)
            return
        from studio.exchange.importers.importing import OWN_FORMAT, import_file

        path, imported = Path(target).resolve(), import_file(target)
        is_own = imported.format == OWN_FORMAT
        if not self.may_discard():
            return
        self._note(path)
        own_file = next(path.glob(f"*{SUFFIX}")) if path.is_dir() else path
        self.start_on(imported.wrapper, own_file if is_own else None)
        if not is_own:
            left_out = "".join(f" {omission}" for omission in imported.omitted)
            self.shell.banner(
                "file", f"Imported from {imported.format}.{left_out}", tone="warning" if left_out else "good"
            )

    def adopt(self, wrapper: Wrapper) -> None:
        """Start on someone else's wrapper, which has no business with this computer's files."""
        if self.may_discard():
            self.start_on(replace(wrapper, samples=tuple(filter(is_web, wrapper.samples))), None, local=False)

    def start_on(self, wrapper: Wrapper, path: Path | None, local: bool = True) -> None:
        addresses = [
            one for one in (*wrapper.samples, *wrapper.start) if is_web(one) or (local and _is_local_file(one))
        ]
        if any(address.startswith(f"http://127.0.0.1:{_SAMPLE_PORT}/") for address in addresses):
            self._serve_sample()
        self.document.replace(wrapper, path)
        if addresses:
            self.pages.browser.open(addresses[0])

    def open_sample(self) -> None:
        self.pages.browser.open(f"{self._serve_sample().url}books")

    def save(self) -> bool:
        return self._save_to(self.document.path) if self.document.path else self.save_as()

    def save_as(self) -> bool:
        name = file_name(self.document.wrapper.name) + SUFFIX
        path = self.shell.ask_save("Save the wrapper", name, "Wrapper (*.json)")
        return self._save_to(path) if path else False

    def export(self, kind: str = "rules") -> None:
        def tell(exported: "Exported") -> None:
            left_out = "".join(f" {omission}" for omission in exported.omitted)
            text = f"Exported {counted(len(exported.paths), 'file')} to {folder}.{left_out}"
            self.shell.banner("file", text, tone="warning" if left_out else "good")

        if folder := self.shell.ask_folder("Choose the folder to export to"):
            self.work.run(f"export {kind} {folder}", partial(_export, self.remembering(), folder, kind), tell)

    def _save_to(self, path: Path) -> bool:
        """The file is safe at once. What the samples look like takes a while on a large page, and follows."""
        wrapper = self.document.wrapper

        def add(remembered: Wrapper) -> None:
            if self.document.wrapper is wrapper and self.document.path == path and remembered != wrapper:
                self.document.amend(remembered)
                self.document.save(path)

        self.document.save(path)
        self.work.run("remember", self.remembering(), add)
        self._note(path)
        self.shell.status(f"Saved to {path}")
        return True

    def remembering(self) -> Callable[[], Wrapper]:
        """Gives the wrapper with what its samples look like today, by which a change of the site is noticed."""
        from studio.features import remember

        held, wrapper = self.pages.shelf.at_hand(), self.document.wrapper
        pages = [held[address] for address in sorted(held, key=lambda address: address not in wrapper.samples)]
        return partial(remember, wrapper, *pages) if held.keys() & set(wrapper.samples) else lambda: wrapper

    def _note(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.resolve(), *self.recent]))[:RECENT_FILES]
        self.shell.settings.setValue("recent", "\n".join(map(str, paths)))

    def _serve_sample(self) -> "SampleSite":
        from studio.demo.site import SampleSite

        try:
            self.site = self.site or SampleSite(_SAMPLE_PORT).start()
        except OSError:
            self.site = SampleSite().start()
        exempt_from_proxies(self.site.url)
        return self.site


def _export(wrapper: Callable[[], Wrapper], folder: Path, kind: str) -> "Exported":
    from studio.exchange.export import export

    return export(wrapper(), folder, kind)


def _holds_wrapper(path: Path) -> bool:
    """Whether it is a wrapper, and not a page of data. Web Scraper's sitemaps are often pasted into text files."""
    if path.suffix.lower() == ".txt" and path.is_file():
        with path.open("rb") as file:
            return file.read(200).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
    if path.suffix.lower() == ".json" and path.is_file() and not path.name.endswith(SUFFIX):
        with path.open("rb") as file:
            return _WRAPPER_KEYS.search(file.read(_SNIFFED_BYTES)) is not None
    return path.is_dir() or path.suffix.lower() in _WRAPPERS


def _is_local_file(address: str) -> bool:
    """Not a network share, which would be sent the user's login unasked."""
    return not address.replace("\\", "/").startswith("//") and Path(address).is_file()
