import json

import pytest
from click.testing import CliRunner

from studio.cli.entry import studio
from tests import loopback
from tests.notices.receivers import webhook
from tests.server.site import items

TEXT = "We sell animals of every kind and size. " * 40


class Shop(loopback.Handler):
    def do_GET(self):
        page = "".join(self.server.row.format(name) for name in self.server.names)
        self.reply(f"<title>Pets</title><h1>Pets</h1><p>{TEXT}</p><ul>{page}</ul>".encode(), status=self.server.status)


def call(*arguments, **more):
    return CliRunner().invoke(studio, arguments, catch_exceptions=False, **more)


@pytest.fixture
def shop(tmp_path):
    with loopback.Server(Shop) as shop:
        shop.names, shop.status, shop.wrapper = ["Ant", "Bee", "Cat"], 200, str(tmp_path / "w.json")
        shop.row = "<li><b>{}</b></li>"
        shop.start = f"http://127.0.0.1:{shop.server_address[1]}/"
        (tmp_path / "w.json").write_text(json.dumps(items(shop.start)))
        yield shop


def test_runs_tell_of_changes_a_condition_and_an_incomplete_run(shop):
    with webhook() as hook:
        call("notify", shop.wrapper, "--webhook", hook.address, "--changes", "--incomplete")
        for names in (shop.names, shop.names, ["Ant", "Bee", "Dog"]):
            shop.names = names
            call("run", shop.wrapper)
        call("notify", shop.wrapper, "--where", "change = removed")
        for names in (["Ant", "Bee", "Dog", "Eel"], ["Ant", "Bee", "Dog"]):
            shop.names = names
            call("run", shop.wrapper)
        shop.status = hook.status = 404
        assert "was not sent" in call("run", shop.wrapper).output
    assert [(post["event"], list(post.get("counts", {}).values())) for post in hook.received] == [
        ("changes", [1, 0, 1]),
        ("condition", [0, 0, 1]),
        ("incomplete", []),
    ]
    assert hook.received[0]["link"] == shop.start


def test_a_run_tells_once_of_a_changed_site(shop):
    with webhook() as hook:
        call("check", "--configure", f"webhook={hook.address}")
        for row in (shop.row, *["<li><h2>{}</h2></li>"] * 2):
            shop.row = row
            call("run", shop.wrapper)
    assert [post["event"] for post in hook.received] == ["site"]


def test_the_test_notice_says_what_became_of_it(shop):
    assert "nobody to tell" in call("notify", shop.wrapper, "--test").output
    assert call("notify", shop.wrapper, "--where", "colour fell").exit_code == 2
    with webhook() as hook:
        sent = call("notify", shop.wrapper, "--service", "-", "--test", input=f"json://{hook.place}/s3cret\n")
        hook.status = 500
        refused = call("notify", shop.wrapper, "--test")
    assert (sent.exit_code, refused.exit_code, len(hook.received)) == (0, 1, 2)
    assert "s3cret" not in sent.output + refused.output
