"""The offer of a finished table when a page opens, and its refinement."""

from typing import TYPE_CHECKING

from studio.gui.discovery.bar import OfferBar
from studio.gui.discovery.offer import Offer

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from studio.gui.parts import Studio


def install(studio: "Studio") -> None:
    offer = Offer(studio)

    def panel() -> "QWidget":
        from studio.gui.discovery.panel import DiscoveryPanel

        return DiscoveryPanel(offer)

    def discover() -> None:
        studio.pages.require()
        offer.ask()
        studio.shell.show_panel("discover")

    studio.shell.add_bar(OfferBar(offer))
    studio.shell.add_panel("discover", "Discover", panel, icon="table-search")
    studio.shell.add_action("Wrapper", "Discover records", discover, icon="table-search")
