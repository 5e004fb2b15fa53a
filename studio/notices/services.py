"""Chat and phone services, through Apprise.

Apprise makes its own connections, which no address policy sees, and some of its schemes act on the computer itself.
So a server takes only services whose host is fixed in Apprise's code, follows no redirect, and takes no options:
those can name a template file to read, or turn redirects on and the check of certificates off.
"""

import logging
import re
from typing import Any

from studio.errors import StudioError
from studio.extras import require
from studio.notices.channel import masked
from studio.notices.notice import Notice

SERVER_SCHEMES = ("discord", "gchat", "line", "pbul", "pover", "slack", "tgram", "twilio", "vonage", "whatsapp")
_WITHOUT_OPTIONS = re.compile(r"([a-z]+)://[\w:/@#+=%.-]+", re.ASCII)
_MENTION = re.compile(r"(?<!\w)@(?=everyone|here|channel)|(?<=<)[@!]")


def service_at(address: str, on_server: bool) -> Any:
    """Return Apprise's sender for an address, or raise a StudioError. It makes no connection."""
    if on_server:
        _check_for_server(address)
    require("notices")
    import apprise

    logging.getLogger("apprise").disabled = True  # It logs addresses and tokens.
    asset = apprise.AppriseAsset(async_mode=False, http_redirects=not on_server)
    service = apprise.Apprise.instantiate(address, asset=asset)
    if service is None:
        raise StudioError(f"{masked(address)} is not a service's address as Apprise spells them")
    return service


def send_to_service(notice: Notice, address: str, on_server: bool) -> None:
    service = service_at(address, on_server)
    import apprise

    title, body = _without_mentions(notice.title), _without_mentions(notice.body)
    if not apprise.Apprise(service).notify(body, title=title, body_format=apprise.NotifyFormat.TEXT):
        raise StudioError(f"{service.service_name} refused it or cannot be reached; check the address")


def _check_for_server(address: str) -> None:
    if address.partition("://")[0] not in SERVER_SCHEMES:
        raise StudioError(f"a server sends only to {', '.join(SERVER_SCHEMES)}; for another service, use a webhook")
    if not _WITHOUT_OPTIONS.fullmatch(address):
        raise StudioError(f"on a server, {masked(address)} can have no options after a ?, and no spaces or commas")


def _without_mentions(text: str) -> str:
    """Break up `@everyone` and its like, with which a page's text would alert a whole chat room."""
    return _MENTION.sub("\\g<0>\u200b", text)
