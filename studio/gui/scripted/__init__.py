"""The request behind a list that scripts build: found while the user clicks, and told in one line.

traffic.py notes what pages load. finder.py decides when to look, and has the list recorded out of sight
(backstage.py). route_line.py shows the result, and fields.py offers the data's further fields.
"""

from typing import TYPE_CHECKING

from studio.gui.action_ids import ActionId
from studio.gui.scripted.finder import RequestFinder
from studio.gui.scripted.route_line import RouteLine
from studio.gui.scripted.traffic import note_traffic

if TYPE_CHECKING:
    from studio.gui.parts import Studio


def install(studio: "Studio") -> None:
    note_traffic(studio.browser.profile)
    finder = RequestFinder(studio)
    RouteLine(studio, finder)
    studio.shell.add_action(
        "Wrapper", "Find the list's request", finder.look_again, icon="flash-outline", action_id=ActionId.FIND_REQUEST
    )
