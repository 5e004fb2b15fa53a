"""`studio worker`: takes messages from the queues, and has a lane's processes do the work."""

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
        lanes = [ProcessPool(settings, queue, sizes[queue], context.repository.workers.leave) for queue in queues]
        try:
            for lane in lanes:
                context.queues.serve(
                    lane.queue, partial(review_in if lane.queue == "verify" else _shift_in, lane, context), lane.size
                )
            say(f"Working on the queues: {', '.join(queues)}")
            while True:
                with log_and_continue():
                    for lane in lanes:
                        lane.trim(keep_warm=True)
                time.sleep(1)
        finally:
            for lane in lanes:
                lane.close()
            context.queues.close()


def _shift_in(lane: ProcessPool, context: WorkerContext, run_id: int) -> None:
    """If the process dies, the frontier counts that against its pages. If it is stuck, the wrapper is at fault."""
    claims, checked = context.repository.claims, time.monotonic()

    def wanted() -> bool:
        nonlocal checked
        if time.monotonic() - checked < CHECK_SECONDS:
            return True
        checked = time.monotonic()
        return bool(claims.open_among([run_id]))

    try:
        lane.call(work_slice, run_id, doing=f"Run {run_id}", wanted=wanted)
    except Lost:
        pass
    except StudioError as error:
        claims.fail(run_id, str(error))
