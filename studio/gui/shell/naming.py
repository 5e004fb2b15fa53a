"""The wrapper's name and start pages: filled in from the first page that is mapped, and editable after that."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from studio.errors import StudioError
from studio.fetch import is_web
from studio.gui.parts import Studio
from studio.gui.widgets import Dialog, column, label, named
from studio.model import Wrapper, name_fault


def with_origin(studio: Studio, before: Wrapper, after: Wrapper) -> Wrapper:
    """Completes the edit that first maps a page."""
    address = studio.pages.address
    if after.buckets == before.buckets or not after.buckets or before.samples or not address or studio.pages.context:
        return after
    name = after.buckets[0].name if after.name == Wrapper().name else after.name
    has_start = after.start or after.search or before.start
    return replace(
        after,
        name=name,
        samples=after.samples or (address,),
        start=(after.start or before.start) if has_start else (address,),
    )


def edit_wrapper(studio: Studio) -> None:
    wrapper = studio.document.wrapper
    name = named(QLineEdit(wrapper.name), "Wrapper name")
    start = named(QPlainTextEdit(tabChangesFocus=True), "Start pages")
    start.setPlainText("\n".join(wrapper.start))

    def accept() -> None:
        if fault := name_fault(name.text().strip()):
            raise StudioError(fault)
        lines = tuple(filter(None, map(str.strip, start.toPlainText().splitlines())))
        if wrong := next((line for line in lines if "://" in line and not is_web(line)), None):
            raise StudioError(f"{wrong[:80]!r} is neither a web address nor a path")
        studio.document.edit(
            "Edit the wrapper", replace(studio.document.wrapper, name=name.text().strip(), start=lines)
        )

    body = column(label("Name"), name, label("Where a run starts, one address to a line"), start)
    Dialog(studio.shell, "Name and start pages", body, accept=accept).open()
