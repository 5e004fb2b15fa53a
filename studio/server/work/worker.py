"""`studio worker`: takes messages from the queues, and has a pool's processes do the work."""

import logging
import signal
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

from studio.errors import StudioError
from studio.server.settings import Settings
from studio.server.work.context import WorkerContext
from studio.server.work.outages import log_and_continue
from studio.server.work.process_pool import Lost, ProcessPool
from studio.server.work.reviewing import review_in
from studio.server.work.slices import work_slice

CHECK_SECONDS = 5  # Between looks at whether a run has ended while its process does not answer.


def work(settings: Settings, queues: tuple[str, ...], say: Callable[[str], None]) -> None:
    """Until it is interrupted. The pages that it had claimed then go to other workers."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.WARNING)
    sizes = {"pages": settings.processes, "browser": settings.browsers, "verify": 1}
    with closing(WorkerContext(settings)) as context, suppress(KeyboardInterrupt):
        context.prepare()
        pools = [ProcessPool(settings, queue, sizes[queue], context.repository.workers.leave) for queue in queues]
        try:
            for pool in pools:
                context.queues.serve(
                    pool.queue,
                    partial(review_in if pool.queue == "verify" else _work_slice_in, pool, context),
                    pool.size,
                )
            say(f"Working on the queues: {', '.join(queues)}")
            while True:
                with log_and_continue():
                    for pool in pools:
                        pool.trim(keep_warm=True)
                time.sleep(1)
        finally:
            for pool in pools:
                pool.close()
            context.queues.close()


def _work_slice_in(pool: ProcessPool, context: WorkerContext, run_id: int) -> None:
    """If the process dies, the frontier counts that against its pages. If it is stuck, the wrapper is at fault."""
    claims, checked = context.repository.claims, time.monotonic()

    def wanted() -> bool:
        nonlocal checked
        if time.monotonic() - checked < CHECK_SECONDS:
            return True
        checked = time.monotonic()
        return bool(claims.open_among([run_id]))

    try:
        pool.call(work_slice, run_id, doing=f"Run {run_id}", wanted=wanted)
    except Lost:
        pass
    except StudioError as error:
        claims.fail(run_id, str(error))
