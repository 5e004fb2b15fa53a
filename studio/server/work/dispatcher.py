"""The server's clock: it fires schedules, takes up waiting runs, sends runs to verification, and clears away."""

import threading
import time
from dataclasses import dataclass, field

from studio.errors import StudioError
from studio.repository.claims import Claim
from studio.server.delivery.notifying import tell_of_run
from studio.server.limits import CLUSTER_RUNS, RUN_STARTS
from studio.server.settings import QUEUES
from studio.server.work.collecting import carry_out
from studio.server.work.context import WorkerContext
from studio.server.work.outages import OUTAGES, log_and_continue
from studio.server.work.process_pool import Lost, ProcessPool
from studio.server.work.reviewing import review_in

TICK_SECONDS = 1
CLEARING_SECONDS = 600
GRACE_SECONDS = 3  # For a cancelled run to stop by itself, before its process is ended.


@dataclass
class _Held:
    thread: threading.Thread
    since: float = field(default_factory=time.monotonic)
    kill_at: float = float("inf")


class Dispatcher:
    def __init__(self, context: WorkerContext) -> None:
        self._context, self._claims, settings = context, context.repository.claims, context.settings
        sizes = {"pages": settings.processes, "browser": settings.browsers, "verify": 1}
        sizes = {"query": settings.query_processes} | ({} if settings.clustered else sizes)
        self.pools = {
            name: ProcessPool(settings, name, size, context.repository.workers.leave) for name, size in sizes.items()
        }
        self._held: dict[Claim, _Held] = {}
        self._deaths: dict[int, int] = {}
        self._woken, self._closed = threading.Event(), threading.Event()
        self._threads = [
            threading.Thread(target=loop, daemon=True) for loop in (self._dispatch, self._verify, self._clear)
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def wake(self) -> None:
        self._woken.set()

    def queue_lengths(self) -> dict[str, int] | None:
        return self._context.queues.lengths(QUEUES) if self._context.settings.clustered else {}

    def close(self) -> None:
        """Runs under way are given up, so that the next server takes them at once."""
        self._closed.set()
        self.wake()
        for pool in self.pools.values():
            pool.close()
        for thread in filter(threading.Thread.is_alive, self._threads):
            thread.join()
        for claim, held in list(self._held.items()):
            with log_and_continue():
                self._claims.give_up(claim)
            held.thread.join(GRACE_SECONDS)

    def _dispatch(self) -> None:
        while not self._closed.is_set():
            self._woken.clear()
            with log_and_continue():
                self._keep_claims()
                self._context.repository.schedules.fire(time.time())
            with log_and_continue():
                for browser in (False, True):
                    while self._has_room(browser) and (claim := self._claims.take(browser)):
                        self._held[claim] = held = _Held(threading.Thread(target=self._run, args=(claim,), daemon=True))
                        held.thread.start()
                for name, pool in self.pools.items():
                    pool.trim(keep_warm=name in ("query", "pages"))
            self._woken.wait(TICK_SECONDS)

    def _has_room(self, browser: bool) -> bool:
        room = CLUSTER_RUNS if self._context.settings.clustered else self._pool(browser).size
        return sum(claim.browser == browser for claim in list(self._held)) < room

    def _pool(self, browser: bool) -> ProcessPool:
        return self.pools["browser" if browser else "pages"]

    def _keep_claims(self) -> None:
        for claim, held in list(self._held.items()):
            minutes = self._context.repository.policies.current().run_minutes
            if time.monotonic() - held.since > minutes * 60:
                self._claims.fail(claim.run_id, f"it took longer than the limit of {minutes:g} minutes")
            if not self._claims.keep(claim):
                held.kill_at = min(held.kill_at, time.monotonic() + GRACE_SECONDS)

    def _run(self, claim: Claim) -> None:
        with log_and_continue():
            try:
                self._carry_out(claim)
            except (Lost, *OUTAGES) as error:
                self._try_again(claim, error)
            except StudioError as error:
                self._claims.fail(claim.run_id, str(error))
            except Exception as error:
                self._claims.fail(claim.run_id, f"it met an unexpected {type(error).__name__}")
                raise
            self._sweep()
        with log_and_continue():
            tell_of_run(self.pools["query"], self._context, claim)
        del self._held[claim]
        self.wake()

    def _carry_out(self, claim: Claim) -> None:
        if self._context.settings.clustered:
            return carry_out(self._context, claim, self.pools["query"])
        self._pool(claim.browser).call(
            carry_out,
            claim,
            doing=f"Run {claim.run_id}",
            wanted=lambda: time.monotonic() < self._held[claim].kill_at,
        )

    def _try_again(self, claim: Claim, error: Exception) -> None:
        deaths = self._deaths[claim.run_id] = self._deaths.get(claim.run_id, 0) + 1
        if deaths >= RUN_STARTS and not self._closed.is_set():
            cause = error if isinstance(error, Lost) else "the server's database could not be used"
            self._claims.fail(claim.run_id, f"it was interrupted {deaths} times; the last time, {cause}")
        self._claims.give_up(claim)

    def _sweep(self) -> None:
        self._context.frontiers.sweep(self._claims.resumable_among)

    def _verify(self) -> None:
        while not self._closed.wait(TICK_SECONDS / 2):
            with log_and_continue():
                for wrapper_id in self._context.repository.observations.waiting():
                    if self._context.settings.clustered:
                        self._context.queues.offer("verify", wrapper_id)
                    else:
                        review_in(self.pools["verify"], self._context, wrapper_id)

    def _clear(self) -> None:
        while True:
            with log_and_continue():
                self._context.repository.runs.purge(self._context.repository.policies.current().keep_days)
                self._context.history.purge()
                self._sweep()
                self._context.datasets.sweep()
            if self._closed.wait(CLEARING_SECONDS):
                return
