"""Sends a notice through the mail server that STUDIO_SMTP names."""

import os
import smtplib
import ssl
from collections.abc import Mapping
from email.errors import MessageError
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from functools import partial
from urllib.parse import SplitResult, unquote, urlsplit

from studio.errors import StudioError
from studio.notices.limits import NOTICE_SECONDS
from studio.notices.notice import Notice
from studio.wording import printable

_PORTS = {"smtp": 587, "smtps": 465}
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")
Refusals = Mapping[str, tuple[int, bytes]]


def send_mail(notice: Notice, recipients: str) -> str:
    """Send the mail, and return which recipients were refused, if any. Raise a StudioError if nobody got it."""
    server = _server()
    try:
        return _in_words(_submit(server, _message(notice, recipients)))
    except smtplib.SMTPRecipientsRefused as error:
        raise StudioError(_in_words(error.recipients)) from None
    except smtplib.SMTPAuthenticationError:
        raise StudioError("the mail server refused the user name or password in STUDIO_SMTP") from None
    except (OSError, ValueError, MessageError) as error:
        raise StudioError(f"the mail server cannot be used: {printable(str(error))}") from None


def _server() -> SplitResult:
    try:
        server = urlsplit(os.environ.get("STUDIO_SMTP", ""))
        if server.scheme in _PORTS and server.hostname and server.port != 0:
            return server
    except ValueError:  # Its message may quote a part of the password.
        pass
    raise StudioError("set STUDIO_SMTP to your mail server, such as smtp://USER:PASSWORD@mail.example.com:587")


def _message(notice: Notice, recipients: str) -> EmailMessage:
    message = EmailMessage()
    message["Subject"], message["To"] = notice.title, recipients
    message["From"] = os.environ.get("STUDIO_SMTP_FROM") or recipients.partition(",")[0]
    message["Date"], message["Message-ID"] = formatdate(localtime=True), make_msgid(domain="wrapper-studio.invalid")
    message.set_content(f"{notice.title}\n\n{notice.body}\n", cte="quoted-printable")
    return message


def _submit(server: SplitResult, message: EmailMessage) -> Refusals:
    host, tls = server.hostname or "", ssl.create_default_context()
    connect = partial(smtplib.SMTP_SSL, context=tls) if server.scheme == "smtps" else smtplib.SMTP
    with connect(host, server.port or _PORTS[server.scheme], timeout=NOTICE_SECONDS) as connection:
        connection.ehlo_or_helo_if_needed()
        login_needs_tls = server.username and not connection.has_extn("auth")
        if server.scheme == "smtp" and (host not in _THIS_COMPUTER or login_needs_tls):
            connection.starttls(context=tls)
        if server.username:
            connection.login(unquote(server.username), unquote(server.password or ""))
        return connection.send_message(message)


def _in_words(refused: Refusals) -> str:
    return "; ".join(
        printable(f"the mail server refused {recipient} ({code} {reason.decode(errors='replace')})")
        for recipient, (code, reason) in refused.items()
    )
