"""The wrapper's sample pages: each one's status, and adding or removing the open page."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton

from studio.gui import theme
from studio.gui.parts import Studio
from studio.gui.preview.summary import page_status
from studio.gui.widgets import add_item, show_text
from studio.wording import counted, shortened


class SamplesButton(QToolButton):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.studio = studio
        self.setIcon(theme.icon("file-multiple-outline"))
        self.setToolTip("The pages that the preview covers")
        show_text(self)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._fill)
        studio.preview.changed.connect(self._count)
        self._count()

    def _count(self) -> None:
        samples = self.studio.document.wrapper.samples
        faults = sum(self.studio.pages.shelf.fault(address) is not None for address in samples)
        self.setText(counted(len(samples), "sample page") + (f" ({faults} not loaded)" if faults else ""))

    def _fill(self) -> None:
        menu, pages, samples = self.menu(), self.studio.pages, self.studio.document.wrapper.samples
        menu.clear()
        for address in samples:
            text = f"{shortened(address, 70)}  ({shortened(self._status(address), 90)})"
            add_item(menu, text, partial(self.studio.browser.open, address))
        menu.addSeparator()
        if pages.address in samples:
            add_item(menu, "Remove this page from the samples", partial(toggle_sample, self.studio), "minus")
        else:
            add = add_item(menu, "Add this page as a sample", partial(toggle_sample, self.studio), "plus")
            add.setEnabled(pages.page is not None and not pages.context)

    def _status(self, address: str) -> str:
        shelf, outlook = self.studio.pages.shelf, self.studio.preview.outlook
        page = shelf.at_hand().get(address)
        reading = next((one for one in outlook.readings if one.page is page), None)
        if reading:
            return page_status(reading, outlook.wrapper.buckets[0].name)
        return str(shelf.fault(address) or "not read yet").removeprefix(f"{address}: ")


def toggle_sample(studio: Studio) -> None:
    studio.pages.require()
    wrapper, address = studio.document.wrapper, studio.pages.address
    others = tuple(sample for sample in wrapper.samples if sample != address)
    if others == wrapper.samples:
        studio.document.edit("Add sample page", replace(wrapper, samples=(*others, address)))
    else:
        studio.document.edit("Remove sample page", replace(wrapper, samples=others))
