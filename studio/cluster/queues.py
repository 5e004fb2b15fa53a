"""The Dramatiq queues. A message only says where there is work; the database says what it is.

So a lost or doubled message does no harm, and the server offers work again for as long as it is undone.
"""

import logging
from collections.abc import Callable
from contextlib import suppress

from dramatiq import Message, Worker, actor
from dramatiq.brokers.redis import RedisBroker
from redis import RedisError

from studio.cluster.connection import NAMESPACE, connect

OFFER_SECONDS = 5  # After which an offer that no worker has taken up may be repeated.
POLL_MILLISECONDS = 100
DEAD_WORKER_MILLISECONDS = 30_000
MAINTENANCE_CHANCE = 20_000  # In a million commands, so that a dead worker's messages are soon tidied away.

log = logging.getLogger(__name__)


class Queues:
    def __init__(self, url: str) -> None:
        self._redis = connect(url)
        self._broker = self._new_broker()
        self._workers: list[Worker] = []

    def offer(self, queue: str, subject: int) -> None:
        """Ask one worker to see to a run or a wrapper. Each has one message waiting, so they take turns."""
        with suppress(RedisError):
            if self._redis.set(_offer_key(queue, subject), 1, nx=True, ex=OFFER_SECONDS):
                self._broker.enqueue(Message(queue, queue, (subject,), {}, {}))

    def lengths(self, queues: tuple[str, ...]) -> dict[str, int] | None:
        """None while Redis cannot be reached."""
        try:
            return {queue: int(self._redis.llen(f"{NAMESPACE}:{queue}")) for queue in queues}
        except RedisError:
            return None

    def serve(self, queue: str, handle: Callable[[int], None], threads: int) -> None:
        def take_up(subject: int) -> None:
            with suppress(RedisError):
                self._redis.delete(_offer_key(queue, subject))
            try:
                handle(subject)
            except Exception:
                log.exception("Work from the %s queue failed, and will be offered again", queue)

        broker = self._new_broker()
        actor(actor_name=queue, queue_name=queue, broker=broker)(take_up)
        worker = Worker(broker, queues={queue}, worker_threads=threads, worker_timeout=POLL_MILLISECONDS)
        worker.queue_prefetch = threads  # A message held by a busy worker would leave an idle one without work.
        worker.start()
        self._workers.append(worker)

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()
        self._redis.close()

    def _new_broker(self) -> RedisBroker:
        """With no middleware there are no retries, which the server's repeated offers replace."""
        return RedisBroker(  # type: ignore[no-untyped-call]
            client=self._redis,
            namespace=NAMESPACE,
            middleware=[],
            heartbeat_timeout=DEAD_WORKER_MILLISECONDS,
            maintenance_chance=MAINTENANCE_CHANCE,
        )


def _offer_key(queue: str, subject: int) -> str:
    return f"{NAMESPACE}-offered:{queue}:{subject}"
