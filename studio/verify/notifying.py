"""Tells people of a change, by e-mail or webhook, once."""

import json
import os
from collections.abc import Callable, Sequence
from functools import partial
from urllib.parse import unquote, urlsplit

from studio.errors import StudioError
from studio.verify.history.store import Store
from studio.verify.limits import NOTICE_SECONDS
from studio.verify.verdict import HEADLINES, Verdict

Post = Callable[[str, bytes], object]
_PORTS = {"smtp": 587, "smtps": 465}
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


def notify(store: Store, key: str, verdict: Verdict, name: str | None = None, post: Post | None = None) -> list[str]:
    """Tell each channel once, and return those told now. One that fails raises, and is tried again next time."""
    if verdict.state == "healthy":
        store.withdraw_notices(key)
    settings, name = store.settings(key), name or key
    senders: dict[str, Callable[[], object]] = {}
    if verdict.alarming and settings.email:
        senders["e-mail"] = partial(_mail, settings.email, name, verdict)
    if verdict.alarming and settings.webhook:
        senders["webhook"] = partial(post or _post, settings.webhook, _payload(name, verdict))
    told, failures = [], []
    for channel, send in senders.items():
        if store.claim_notice(key, f"{channel} {verdict.state}"):
            try:
                send()
                told.append(channel)
            except (OSError, ValueError, StudioError) as error:
                store.withdraw_notices(key, f"{channel} {verdict.state}")
                failures.append(f"the {channel} was not sent: {error}")
    if failures:
        raise StudioError("; ".join(failures))
    return told


def _payload(name: str, verdict: Verdict) -> bytes:
    """The webhook's JSON. Its `text` is escaped, since chat services read &, < and > in it as markup."""
    text = f"{name}: {verdict}".replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    scores = {test: score.value for test, score in verdict.run.scores.items()} if verdict.run else {}
    facts = {"wrapper": name, "state": verdict.state, "reasons": verdict.reasons, "scores": scores, "text": text}
    return json.dumps(facts).encode()


def _post(url: str, body: bytes) -> None:
    """Post to a webhook. Its address is often its password, so no message repeats it."""
    import requests

    try:
        headers = {"Content-Type": "application/json"}
        with requests.post(
            url, body, headers=headers, timeout=NOTICE_SECONDS, allow_redirects=False, stream=True
        ) as reply:
            status = reply.status_code
    except requests.RequestException as error:
        raise StudioError(f"{urlsplit(url).hostname} cannot be reached ({type(error).__name__})") from None
    if not 200 <= status < 300:
        raise StudioError(f"{urlsplit(url).hostname} answered with status {status}")


def _mail(recipients: Sequence[str], name: str, verdict: Verdict) -> None:
    import smtplib
    import ssl
    from email.message import EmailMessage
    from email.utils import formatdate

    server = urlsplit(os.environ.get("STUDIO_SMTP", ""))
    if server.scheme not in _PORTS or not server.hostname:
        raise StudioError("set STUDIO_SMTP to your mail server, such as smtp://USER:PASSWORD@mail.example.com:587")
    message = EmailMessage()
    message["Subject"] = " ".join(f"{name}: {HEADLINES[verdict.state]}".split())
    message["From"] = os.environ.get("STUDIO_SMTP_FROM") or recipients[0]
    message["To"], message["Date"] = ", ".join(recipients), formatdate(localtime=True)
    message.set_content(f"{name}\n\n{verdict}\n")
    tls = ssl.create_default_context()
    connect = partial(smtplib.SMTP_SSL, context=tls) if server.scheme == "smtps" else smtplib.SMTP
    with connect(server.hostname, server.port or _PORTS[server.scheme], timeout=NOTICE_SECONDS) as connection:
        if server.scheme == "smtp" and server.hostname not in _THIS_COMPUTER:
            connection.starttls(context=tls)
        if server.username:
            connection.login(unquote(server.username), unquote(server.password or ""))
        connection.send_message(message)
