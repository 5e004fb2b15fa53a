"""The line above the page that offers a table."""

from functools import partial

from PySide6.QtWidgets import QWidget

from studio.gui import theme
from studio.gui.discovery.offer import Offer
from studio.gui.widgets import button, fill, label, row, set_role, short_label, tip, tool_button


class OfferBar(QWidget):
    def __init__(self, offer: Offer) -> None:
        super().__init__()
        self.offer = offer
        self.sign, self.text, self.place = label(), short_label(), label(role="muted")
        previous = tool_button("chevron-left", "Previous proposal", partial(offer.step, -1))
        following = tool_button("chevron-right", "Next proposal", partial(offer.step, 1))
        self.stepper = row(previous, self.place, following, spacing=0)
        refine = button("Refine", lambda: offer.studio.shell.show_panel("discover"))
        use = button("Use this table", offer.use, primary=True)
        close = tool_button("close", "Dismiss the proposal", offer.dismiss)
        fill(self, row(self.sign, self.text, self.stepper, refine, use, close, margins=(10, 3, 4, 3), spacing=6))
        set_role(self, "banner")
        offer.changed.connect(self._update)
        self.hide()

    def _update(self) -> None:
        option = self.offer.current
        self.setVisible(option is not None)
        if option:
            text = f"Found {option.proposal.summary}"
            self.sign.setPixmap(theme.icon("table-search", "accent").pixmap(18, 18))
            self.text.setText(text)
            self.text.setToolTip(tip(text))
            self.setAccessibleName(text)
            self.place.setText(f"{self.offer.index + 1} of {len(self.offer.options)}")
            self.stepper.setVisible(len(self.offer.options) > 1)
