"""Delivers a notice to each channel. One that fails keeps it from no other."""

from collections.abc import Iterable

from studio.errors import StudioError
from studio.fetch import AddressPolicy
from studio.notices.channel import Channel, Delivery
from studio.notices.mail import send_mail
from studio.notices.notice import Notice
from studio.notices.services import send_to_service
from studio.notices.webhook import post


def send(notice: Notice, channels: Iterable[Channel], policy: AddressPolicy | None = None) -> list[Delivery]:
    """Return what became of the notice at each channel. `policy` is a server's rules for addresses."""
    return [_deliver(notice, channel, policy) for channel in channels]


def _deliver(notice: Notice, channel: Channel, policy: AddressPolicy | None) -> Delivery:
    try:
        if channel.kind == "webhook":
            post(notice, channel.address, policy)
        elif channel.kind == "service":
            send_to_service(notice, channel.address, on_server=policy is not None)
        elif refusal := send_mail(notice, channel.address):
            return Delivery(channel, refusal, is_partial=True)
    except StudioError as error:
        return Delivery(channel, str(error).rstrip("."))
    return Delivery(channel)
