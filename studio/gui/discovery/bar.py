"""The card that offers a table."""

from functools import partial

from studio.gui.discovery.offer import Offer
from studio.gui.job.cards import Card
from studio.gui.widgets import button, label, row, set_role, tip, tool_button
from studio.wording import shortened

_LONGEST_TEXT = 110


class OfferBar(Card):
    def __init__(self, offer: Offer) -> None:
        place = label(role="muted")
        previous = tool_button("chevron-left", "Previous proposal", partial(offer.step, -1))
        following = tool_button("chevron-right", "Next proposal", partial(offer.step, 1))
        for arrow in (previous, following):
            set_role(arrow, "small")
        stepper = row(previous, place, following, spacing=2)
        use = button("Use this table", offer.use, primary=True)
        refine = button("Refine", lambda: offer.studio.shell.show_panel("discover"))
        super().__init__("info", [use, refine, stepper], offer.dismiss, "Dismiss the proposal")
        self.offer, self.place, self.stepper = offer, place, stepper
        offer.changed.connect(self._update)
        self.hide()

    def _update(self) -> None:
        option = self.offer.current
        self.setVisible(option is not None)
        if option:
            text = f"Found {option.proposal.summary}"
            self.say(shortened(text, _LONGEST_TEXT))
            self.text.setToolTip(tip(text))
            self.place.setText(f"Table {self.offer.index + 1} of {len(self.offer.options)}")
            self.stepper.setVisible(len(self.offer.options) > 1)
