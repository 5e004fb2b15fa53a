"""The job pane's line on what the last complete run changed, and the way from it to the panel."""

from functools import partial
from typing import TYPE_CHECKING, cast

from studio.gui.action_ids import ActionId
from studio.gui.job.facts import Fact
from studio.gui.parts import Studio
from studio.gui.widgets import sentence
from studio.model import Wrapper
from studio.wording import local_time

if TYPE_CHECKING:
    from studio.gui.changes.panel import ChangesPanel

PANEL = "changes"


def show_runs(studio: Studio, since: int | None = None, to: int | None = None) -> None:
    """Open the panel on the runs with these numbers, by default the last two."""
    cast("ChangesPanel", studio.shell.show_panel(PANEL)).show_runs(since, to)


def tell_changes(studio: Studio) -> None:
    shell, wrapper = studio.shell, studio.document.wrapper

    def tell(text: str) -> None:
        watch = ("Watch this site…", shell.actions_by_id[ActionId.WATCH].trigger)
        shell.job.tell(Fact.CHANGES, text, ("Show", partial(show_runs, studio)), watch)

    shell.job.tell(Fact.CHANGES, "")
    studio.work.cancel("last changes")
    if wrapper.buckets:
        studio.work.run("last changes", partial(_summary, wrapper), tell)


def _summary(wrapper: Wrapper) -> str:
    """Return the last run's counts in words; empty if no run is kept."""
    from studio.datasets import DatasetStore, owner_of

    store = DatasetStore()
    latest = next(iter(store.versions(owner_of(wrapper), limit=1)), None)
    if latest is None:
        return ""
    previous = store.previous(latest)
    if previous is None or latest.counts is None:
        return "Run again later to see what changed"
    counts, chosen = latest.counts, wrapper.options.identity if wrapper.options else None
    stored = latest.identity.columns if latest.identity and latest.identity.is_chosen else None
    if any(counts) and chosen != stored:
        counts = store.changes(latest, previous, chosen).counts
    return sentence(f"{counts} since {local_time(previous.time)}")
