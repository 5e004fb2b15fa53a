import email
import json
import socketserver
from contextlib import contextmanager

import pytest

from studio.errors import StudioError
from studio.verify.history.store import Store
from studio.verify.notifying import notify
from tests import loopback
from tests.verify.shop import CARD, books, page_of, record_run

BROKEN = page_of(books(2), CARD.replace('class="price"', ""))


class Hook(loopback.Handler):
    def do_POST(self):
        self.server.received.append(json.loads(self.body()))
        self.reply(status=self.server.status)


class Mail(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                self.server.received.append(email.message_from_bytes(b"".join(iter(self.rfile.readline, b".\r\n"))))
            self.wfile.write(b"221 bye\r\n" if line.upper().startswith(b"QUIT") else b"250 ok\r\n")


@contextmanager
def serving(handler):
    with loopback.Server(handler) as server:
        server.received, server.status, server.place = [], 200, f"127.0.0.1:{server.server_address[1]}"
        yield server


@pytest.fixture
def hook(store):
    with serving(Hook) as server:
        store.configure("*", {"webhook": f"http://{server.place}/hooks/s3cret"})
        record_run(store, page_of(books(1)))
        yield server


def test_each_change_is_posted_once(store, hook):
    pages = [BROKEN, BROKEN, page_of(books(3)), BROKEN]
    assert [notify(store, "books", record_run(store, page)) for page in pages] == [["webhook"], [], [], ["webhook"]]
    assert [(post["wrapper"], post["state"], post["scores"]["fill"]) for post in hook.received] == [
        ("books", "changed", 0)
    ] * 2


def test_a_failed_post_is_tried_again_and_its_address_is_not_shown(store, hook):
    hook.status = 500
    with pytest.raises(StudioError, match="status 500") as error:
        notify(store, "books", record_run(store, BROKEN))
    assert "s3cret" not in str(error.value)
    hook.status = 204
    assert notify(store, "books", record_run(store, BROKEN)) == ["webhook"]


def test_a_run_on_this_computer_notifies_by_itself():
    with serving(Hook) as server:
        Store().configure("books", {"webhook": f"http://{server.place}/"})
        for page in (page_of(books(1)), BROKEN, BROKEN):
            record_run(None, page)
    assert len(server.received) == 1


def test_a_change_is_mailed_once_and_a_name_adds_no_header(store, monkeypatch):
    store.configure("books", {"email": "ann@example.com, bo@example.com"})
    record_run(store, page_of(books(1)))
    verdict = record_run(store, BROKEN)
    monkeypatch.delenv("STUDIO_SMTP", raising=False)
    with pytest.raises(StudioError, match="set STUDIO_SMTP"):
        notify(store, "books", verdict)
    with serving(Mail) as server:
        monkeypatch.setenv("STUDIO_SMTP", f"smtp://{server.place}")
        assert [notify(store, "books", verdict, "a\r\nBcc: x@example.com") for _ in range(2)] == [["e-mail"], []]
    [message] = server.received
    assert (message["To"], message["Bcc"]) == ("ann@example.com, bo@example.com", None)
    assert b"'price' is filled in 0%" in message.get_payload(decode=True)
