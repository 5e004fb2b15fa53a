import logging

import pytest

from studio.datasets import Change
from studio.errors import StudioError
from studio.fetch import AddressPolicy
from studio.notices import SERVER_SCHEMES, Channel, NoticeSettings, changes_notice, send, trial_notice
from studio.notices.services import service_at
from tests.notices.receivers import mail_server, webhook

SERVER = AddressPolicy(public_only=True)


def mail(*recipients, name="books"):
    return send(trial_notice(name), NoticeSettings(email=recipients).channels)[0]


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_mail_goes_over_tls_with_a_login_and_a_name_adds_no_header(scheme, monkeypatch, tmp_path):
    with mail_server(monkeypatch, tmp_path, scheme) as received:
        assert mail("a@example.com", "b@example.com", name="Bücher\r\nBcc: x@example.com").fault == ""
    [(recipients, message)] = received
    assert (recipients, message["Bcc"]) == (["a@example.com", "b@example.com"], None)
    assert message["Subject"].startswith("Bücher")


def test_a_refused_recipient_is_named(monkeypatch, tmp_path):
    with mail_server(monkeypatch, tmp_path) as received:
        some, none = mail("a@example.com", "nobody@example.com"), mail("nobody@example.com")
    assert some.fault == none.fault == "the mail server refused nobody@example.com (550 no such user)"
    assert (some.is_partial, none.is_partial, len(received)) == (True, False, 1)


@pytest.mark.parametrize(
    ("wrong", "cause"), [({"password": "s3cret"}, "password"), ({"trusted": False}, "certificate")]
)
def test_a_wrong_password_or_certificate_sends_nothing(wrong, cause, monkeypatch, tmp_path):
    with mail_server(monkeypatch, tmp_path, **wrong) as received:
        fault = mail("a@example.com").fault
    assert cause in fault and "s3cret" not in fault and not received


@pytest.mark.parametrize("setting", ["", "smtp://ann:s3cret/x@127.0.0.1"])
def test_a_missing_or_malformed_mail_server_is_explained(setting, monkeypatch):
    monkeypatch.setenv("STUDIO_SMTP", setting)
    assert mail("a@example.com").fault.startswith("set STUDIO_SMTP")


def test_a_notice_has_counts_first_rows_as_text_and_a_link():
    changed = Change("changed", {"title": "<b>Dune\nBcc", "price": 9}, {"price": 12})
    added = [Change("added", {"title": f"T{number}", "price": None}) for number in range(6)]
    notice = changes_notice("books", [changed, *added], ["title"], "https://example.com/")
    with webhook() as hook:
        send(notice, [Channel("webhook", hook.address)])
    [post] = hook.received
    assert post["counts"] == {"added": 6, "changed": 1, "removed": 0}
    assert post["text"].splitlines() == [
        "books: 6 added, 1 changed, 0 removed",
        "Changed: price: 12 → 9; title: &lt;b&gt;Dune Bcc",
        *(f"Added: title: T{number}" for number in range(4)),
        "and 2 more",
        "https://example.com/",
    ]


def test_a_redirected_webhook_is_no_delivery():
    with webhook() as hook:
        hook.status = 307
        [delivery] = send(trial_notice("books"), [Channel("webhook", hook.address)])
    assert "redirects" in delivery.fault and len(hook.received) == 1


def test_a_service_gets_the_text_and_its_address_is_never_shown(caplog):
    caplog.set_level(logging.DEBUG, "apprise")
    with webhook() as hook:
        channels = [Channel("service", f"json://{hook.place}/s3cret")]
        [sent] = send(trial_notice("@everyone"), channels)
        hook.status = 403
        [refused] = send(trial_notice("books"), channels)
    assert not sent.fault and hook.received[0]["title"] == "@\u200beveryone: This is a test"
    assert refused.fault and "s3cret" not in f"{sent} {refused} {refused!r} {caplog.text}"


def test_on_a_server_nothing_reaches_a_private_address():
    with webhook() as hook:
        services = [
            f"{scheme}://{hook.place}/topic" for scheme in ("json", "form", "ntfy", "gotify", "apprise", "http")
        ]
        deliveries = send(
            trial_notice("books"), NoticeSettings(webhook=hook.address, services=services).channels, SERVER
        )
    assert len(deliveries) == 7 and all(one.fault for one in deliveries) and not hook.received


@pytest.mark.parametrize(
    "address",
    ["syslog://", "dbus://", "discord://1/b?template=x", "discord://1/b?redirect=yes", "discord://1/b,json://x"],
)
def test_a_server_takes_no_local_scheme_option_or_second_address(address):
    with pytest.raises(StudioError, match="server"):
        NoticeSettings(services=(address,)).check(on_server=True)


def test_each_service_of_a_server_posts_to_its_makers_host_without_redirects(monkeypatch):
    import requests

    word, phone = "a" * 32, "15551234567"
    addresses = {
        "discord": (f"{'1' * 24}/{word * 2}", "discord.com"),
        "gchat": ("space/key/token", "chat.googleapis.com"),
        "line": ("token/user", "api.line.me"),
        "pbul": (word, "api.pushbullet.com"),
        "pover": (f"{word}@{word}", "api.pushover.net"),
        "slack": ("T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ/#news", "hooks.slack.com"),
        "tgram": ("123456789:abcdefg_hijklmnop/100", "api.telegram.org"),
        "twilio": (f"AC{word}:{word}@{phone}/{phone}", "api.twilio.com"),
        "vonage": (f"key:secret@{phone}/{phone}", "rest.nexmo.com"),
        "whatsapp": (f"{word}@12345/{phone}", "graph.facebook.com"),
    }
    asked = []

    def refuse(self, request, **how):
        asked.append((request.url.split("/")[:3], how["allow_redirects"], bool(how["verify"])))
        raise requests.ConnectionError

    monkeypatch.setattr(requests.Session, "send", refuse)
    for scheme in SERVER_SCHEMES:
        rest, host = addresses[scheme]
        asked.clear()
        service_at(f"{scheme}://{rest}", on_server=True)
        send(trial_notice("books"), [Channel("service", f"{scheme}://{rest}")], SERVER)
        assert asked and all(one == (["https:", "", host], False, True) for one in asked), scheme


def test_a_form_shows_no_secret_and_keeps_those_left_as_shown():
    kept = NoticeSettings(
        webhook="https://ann:s3cret@example.com/s3cret", services=("tgram://s3cret/1", "tgram://s3cret/2")
    )
    shown = kept.shown()
    assert "s3cret" not in shown.dumps() + repr(kept)
    typed = NoticeSettings(webhook=shown.webhook, services=(shown.services[1], "pover://new"))
    assert typed.restored(kept) == NoticeSettings(webhook=kept.webhook, services=("tgram://s3cret/2", "pover://new"))
