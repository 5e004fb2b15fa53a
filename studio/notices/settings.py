"""What one user wants to be told of one wrapper, and where."""

import json
import re
from dataclasses import asdict, dataclass, field, replace

from studio.errors import StudioError
from studio.notices.channel import Channel, masked
from studio.notices.limits import ADDRESS_CHARACTERS, RECIPIENTS
from studio.notices.services import service_at


@dataclass(frozen=True, kw_only=True)
class NoticeSettings:
    """A change of the site is always told."""

    email: tuple[str, ...] = ()
    webhook: str = field(default="", repr=False)
    services: tuple[str, ...] = field(default=(), repr=False)  # Apprise's addresses.
    on_change: bool = False
    condition: str = ""  # If there is one, only the changes that meet it are told.
    on_incomplete: bool = False

    @property
    def channels(self) -> list[Channel]:
        channels = [Channel("e-mail", ", ".join(self.email)), Channel("webhook", self.webhook)]
        channels += [Channel("service", address) for address in self.services]
        return [channel for channel in channels if channel.address]

    @property
    def tells_of_changes(self) -> bool:
        return self.on_change or bool(self.condition)

    def shown(self) -> "NoticeSettings":
        """Return a copy for a form, with the secret addresses masked. Services are numbered, to tell them apart."""
        services = tuple(f"{masked(address)}{number}" for number, address in enumerate(self.services, 1))
        return replace(self, webhook=self.webhook and masked(self.webhook), services=services)

    def restored(self, earlier: "NoticeSettings") -> "NoticeSettings":
        """Return a form's settings, with the real addresses where it still has those of `earlier.shown()`."""
        shown = earlier.shown()
        real = dict(zip((shown.webhook, *shown.services), (earlier.webhook, *earlier.services), strict=True))
        services = tuple(real.get(address, address) for address in self.services)
        return replace(self, webhook=real.get(self.webhook, self.webhook), services=services)

    def check(self, on_server: bool = False) -> None:
        """Raise a StudioError for the first wrong setting. It repeats no secret address."""
        if max(len(self.email), len(self.services)) > RECIPIENTS:
            raise StudioError(f"notices go to at most {RECIPIENTS} e-mail addresses and {RECIPIENTS} services")
        if max(map(len, (*self.email, *self.services, self.webhook, self.condition))) > ADDRESS_CHARACTERS:
            raise StudioError(f"an address or a condition has at most {ADDRESS_CHARACTERS:,} characters")
        for address in self.email:
            if not re.fullmatch(r"[^\s@<>,;]+@[^\s@<>,;]+", address):
                raise StudioError(f"{address[:60]!r} is not an e-mail address")
        if any("…" in address for address in (self.webhook, *self.services)):
            raise StudioError("an address with … in it is not whole; leave it as it was shown, or type all of it")
        if self.webhook and not re.fullmatch(r"https?://[^\s/]\S*", self.webhook):
            raise StudioError("a webhook's address starts with https:// or http://, and has no spaces")
        for address in self.services:
            service_at(address, on_server)

    def dumps(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def loads(cls, text: str) -> "NoticeSettings":
        data = json.loads(text)
        return cls(**data | {"email": tuple(data["email"]), "services": tuple(data["services"])})
