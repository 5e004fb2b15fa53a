"""Tells of a change of the site once, and again only after the wrapper has been healthy."""

from collections.abc import Iterable
from zlib import crc32

from studio.fetch import AddressPolicy
from studio.notices.channel import Channel, Delivery
from studio.notices.notice import Notice
from studio.verify import HEADLINES, Store, Verdict


def tell_of_site_change(
    store: Store,
    key: str,
    verdict: Verdict,
    channels: Iterable[Channel],
    *,
    name: str = "",
    link: str = "",
    policy: AddressPolicy | None = None,
) -> list[Delivery]:
    """Send an alarming verdict to the channels that have not had it. One that fails is tried again next time."""
    if verdict.state == "healthy":
        store.withdraw_notices(key)
    if not verdict.alarming:
        return []
    deliveries = []
    for channel in channels:
        claim = f"{channel.kind} {crc32(channel.address.encode(errors='replace')):08x} {verdict.state}"
        if store.claim_notice(key, claim):
            from studio.notices.sending import send

            [delivery] = send(_notice(name or key, verdict, link), [channel], policy)
            deliveries.append(delivery)
            if delivery.fault and not delivery.is_partial:
                store.withdraw_notices(key, claim)
    return deliveries


def _notice(name: str, verdict: Verdict, link: str) -> Notice:
    scores = {test: score.value for test, score in verdict.run.scores.items()} if verdict.run else {}
    facts = {"state": verdict.state, "reasons": verdict.reasons, "scores": scores}
    return Notice("site", name, HEADLINES[verdict.state], verdict.reasons, link, facts)
