"""The editor for marked-up text."""

from studio.errors import StudioError
from studio.gui.parts import Studio


def install(studio: Studio) -> None:
    studio.shell.add_action("Tools", "Mark up the source…", lambda: _open(studio), icon="marker")


def _open(studio: Studio) -> None:
    from studio.gui.markup.dialog import MarkupDialog

    page = studio.pages.served or studio.pages.page
    if page is None:
        raise StudioError("open a page or a text file first")
    MarkupDialog(studio, page).open()
