"""What the user did in Browse mode is what runs.

memory.py notes what was done since the page loaded. keeping.py puts the part that changed the rows into the wrapper, as
an address or as steps. comparison.py checks a run's first page against the screen before the run starts. rows.py reads
the rows for both.
"""

from typing import TYPE_CHECKING

from studio.gui.browsed.comparison import Comparison
from studio.gui.browsed.keeping import Keeper
from studio.gui.browsed.memory import Memory

if TYPE_CHECKING:
    from studio.gui.parts import Studio


def install(studio: "Studio") -> None:
    memory = Memory(studio)
    keeper, comparison = Keeper(studio, memory), Comparison(studio, memory)
    studio.before_run = lambda access, start: keeper.review(lambda: comparison.check(access, start))
