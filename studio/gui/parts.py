"""The parts of the window that panes and features work with."""

from collections.abc import Callable

from studio.fetch import Access
from studio.gui.document import Document
from studio.gui.preview.live import Preview
from studio.gui.selection import Selection
from studio.gui.shell.files import Files
from studio.gui.shell.window import Shell
from studio.gui.viewer.browser import Browser
from studio.gui.viewer.pages import Pages
from studio.gui.viewer.picker import Picker
from studio.gui.widgets import Slot
from studio.gui.work import Work


class Studio:
    """A feature is a package whose `install(studio)` adds its actions and panels to these."""

    def __init__(self) -> None:
        self.shell = Shell()
        self.work = Work(self.shell)
        self.document = Document(self.shell)
        self.selection = Selection(self.shell)
        self.browser = Browser(self.shell)
        self.pages = Pages(self.document, self.browser, self.work, self.shell)
        self.picker = Picker(self.shell, self.pages, self.selection)
        self.preview = Preview(self.document, self.pages, self.selection, self.work)
        self.files = Files(self.shell, self.document, self.pages, self.work)
        # Is given the run's access and a function that starts the run, which it calls if the run should go ahead.
        self.before_run: Callable[[Access, Slot], object] = lambda access, start: start()
        self.shell.closing.connect(self.work.close)
