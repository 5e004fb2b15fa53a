"""Where a notice goes, and what became of it there."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from studio.model import host_of


@dataclass(frozen=True)
class Channel:
    kind: Literal["e-mail", "webhook", "service"]
    address: str = field(repr=False)  # Of an e-mail: its recipients, with commas between them.

    def __str__(self) -> str:
        return self.address if self.kind == "e-mail" else masked(self.address)


class Delivery(NamedTuple):
    channel: Channel
    fault: str = ""
    is_partial: bool = False  # Some recipients have it, in spite of the fault.

    def __str__(self) -> str:
        if self.is_partial:
            return f"The notice did not reach everyone: {self.fault}."
        if self.fault:
            return f"The notice to {self.channel} was not sent: {self.fault}."
        return f"The notice to {self.channel} was sent."


def faults_of(deliveries: Iterable[Delivery]) -> list[str]:
    return [str(delivery) for delivery in deliveries if delivery.fault]


def masked(address: str) -> str:
    """Return what may be shown of a webhook's or a service's address, which is also its password.

    A service's token often stands in the place of the host, so only a web address keeps its host.
    """
    scheme, found, _ = address.partition("://")
    if scheme in ("http", "https"):
        return f"{scheme}://{host_of(address)}/…"
    return f"{scheme}://…" if found and scheme.isalnum() else "…"
