"""Watched sites: wrappers that this computer runs by the clock, with no server. Nothing here knows of the window.

    store = WatchStore()
    store.save(prepared(Watch(name="books", wrapper="/data/books.wrapper.json", cron="0 6 * * *", zone="UTC")))
    for watch in store.due(time.time()):
        store.set_status(watch, Check(watch).perform())

`watch.py` holds the settings and the status, `store.py` keeps them, and `check.py` makes one run.
Whom to tell is a setting of the wrapper, in `studio.notices`.
"""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.watching.check import Check
    from studio.watching.preparing import job_of, prepared
    from studio.watching.store import WatchStore
    from studio.watching.watch import Health, Status, Watch
else:
    __getattr__ = lazy_names(__name__)

__all__ = ["Check", "Health", "Status", "Watch", "WatchStore", "job_of", "prepared"]
