"""Complete runs as versions: their changes, links and notices."""

import io
import re

import pandas
import pytest

from tests import loopback
from tests.cluster.services import postgres, wait_for
from tests.notices.receivers import webhook
from tests.server.running import running
from tests.server.site import MARKUP, Site, items

FIRST = {"Anvil": 100, "Brush": 20, "Chisel": 30, "Drill": 40, "File": 5, "Gauge": 6}
SECOND = {"Anvil": 80, "Brush": 20, "Drill": 40, "File": 5, "Gauge": 6, "Easel": 50}


class Shop(loopback.Handler):
    def do_GET(self):
        page = "".join(f"<li><b>{title}</b> <i>{number}</i></li>" for title, number in self.server.stock.items())
        tag = f'"{hash(page)}"'
        status = 304 if self.headers["If-None-Match"] == tag else self.server.status
        if self.path != "/robots.txt":
            self.server.statuses.append(status)
        self.reply("" if status == 304 else f"<ul>{page}</ul>", status, ETag=tag)


class Watched:
    """One user's wrapper for a shop whose stock changes."""

    def __init__(self, server, shop, name, user="ann"):
        self.shop, self.api, self.pages = shop, server.api(user), server.pages(user)
        shop.status, shop.statuses = 200, []
        self.id = self.api.deploy(items(f"{shop.url}/tools", name=name))
        self.path = f"/wrappers/{self.id}"

    def run(self, stock, **asked):
        self.shop.stock = stock
        return self.api.ended(self.api.start(self.id, **asked))["id"]

    def changes(self, **asked):
        found = self.api.call("GET", f"{self.path}/changes", params=asked)
        return [(one["change"], one["record"]["title"], one.get("before")) for one in found]


@pytest.fixture
def tools(server, name):
    with loopback.Server(Shop) as shop:
        yield Watched(server, shop, name)


def test_latest_and_changes_between_any_two_complete_runs(tools):
    first, second, third = tools.run(FIRST), tools.run(SECOND), tools.run(SECOND)
    tools.shop.status = 404
    tools.run({})
    tools.shop.status, tools.shop.stock = 200, FIRST
    tools.pages.submit(f"{tools.path}/health/check")
    tools.api.ended(tools.api.call("GET", "/runs")[0]["id"])
    tools.api.call("GET", f"{tools.path}/query")

    latest = tools.api.get(f"{tools.path}/latest")
    assert {one["title"]: one["number"] for one in latest.json()} == SECOND
    assert latest.headers["Studio-Run"] == str(third) and tools.shop.statuses[:3] == [200, 200, 304]
    expected = [("changed", "Anvil", {"number": 100}), ("added", "Easel", None), ("removed", "Chisel", None)]
    assert tools.changes() == [] and tools.changes(to=second) == tools.changes(**{"from": first}) == expected
    assert tools.changes(to=second, where="number fell by 10%") == expected[:1]
    for format in ("jsonl", "xml", "csv", "xlsx", "sqlite", "parquet"):
        assert tools.api.get(f"{tools.path}/changes", params={"to": second, "format": format}).is_success
    wrong = ({"where": "colour fell"}, {"to": third + 1}, {"from": first, "to": tools.run(FIRST, where="number > 9")})
    assert [tools.api.get(f"{tools.path}/changes", params=one).status_code for one in wrong] == [422, 404, 422]


def check_that_runs_are_versions(server, name):
    with loopback.Server(Shop) as shop:
        tools = Watched(server, shop, name)
        tools.run(FIRST)
        tools.run(SECOND)
    assert [kind for kind, _, _ in tools.changes()] == ["changed", "added", "removed"]
    tools.api.call("DELETE", tools.path)
    assert server.service.datasets.of(server.user("ann").id, tools.id).versions() == []


def test_the_history_can_be_in_postgresql(tmp_path, name):
    with postgres() as database, running(tmp_path, database=database.url) as server:
        check_that_runs_are_versions(server, name)


def test_runs_in_a_cluster_are_versions(cluster, name):
    check_that_runs_are_versions(cluster, name)


def test_a_retried_run_does_not_replace_a_later_one(tools):
    tools.shop.status = 404
    failed = tools.run({})
    tools.shop.status = 200
    later = tools.run(FIRST)
    tools.api.call("POST", f"/runs/{failed}/retry")
    assert tools.api.ended(failed)["status"] == "complete"
    assert tools.api.get(f"{tools.path}/latest").headers["Studio-Run"] == str(later)


def test_a_history_is_private_and_goes_with_its_user_or_wrapper(server, tools):
    run_id, guest = tools.run(FIRST), server.api("guest")
    tools.api.call("PATCH", tools.path, json={"shared": True})
    assert guest.get(f"{tools.path}/latest").status_code == 409
    guest.ended(guest.start(tools.id))
    assert guest.get(f"{tools.path}/changes", params={"from": run_id}).status_code == 404
    assert 304 not in tools.shop.statuses
    own, guests = (server.service.datasets.of(server.user(name).id, tools.id) for name in ("ann", "guest"))
    server.api("admin").call("DELETE", f"/users/{server.user('guest').id}?confirmed=true")
    assert (len(own.versions()), guests.versions()) == (1, [])
    tools.api.call("DELETE", tools.path)
    assert own.versions() == []


def test_a_link_gives_its_own_dataset_until_it_is_revoked(server, tools, name):
    tools.run(FIRST)
    page = tools.pages.submit(f"{tools.path}/changes/links").text
    latest, changes = re.findall(r"(/api/links/.*?)<", page)

    def read(address):
        return pandas.read_csv(io.BytesIO(server.pages().get(address).content))

    tools.run(SECOND)
    other = tools.run(SECOND, where="number > 45")
    assert list(read(latest).title) == list(SECOND) and list(read(changes).change) == ["changed", "added", "removed"]
    assert server.pages().get(f"{changes}&to={other}").status_code == 404
    tools.api.deploy(items(f"{tools.shop.url}/moved", name=name))
    tools.run(FIRST)
    assert list(read(latest).title) == list(FIRST)
    tools.pages.submit(re.search(r"/links/\d+/revoke", page)[0])
    assert server.pages().get(latest).status_code == 404


def test_the_tab_shows_old_beside_new_and_a_chart(tools):
    assert "Nothing to compare yet" in tools.pages.get(f"{tools.path}/changes").text
    tools.run(FIRST)
    assert "first of its kind" in tools.pages.get(f"{tools.path}/changes").text
    tools.run(SECOND | {MARKUP.replace("<", "&lt;"): 7})
    page = tools.pages.get(f"{tools.path}/changes").text
    assert re.findall(r'<tr class="(\w+)"', page) == ["changed", "added", "added", "removed"]
    assert "<del>100</del> → <ins>80</ins>" in page and "<script>alert" not in page
    assert 'aria-label="number: 100, 80"' in tools.pages.get(f"{tools.path}/changes/record?row=1").text
    assert "2 added" in tools.pages.get("/").text
    assert tools.pages.get(f"{tools.path}/changes?where=colour+fell").status_code == 422
    assert tools.pages.submit(f"{tools.path}/changes/clear").status_code == 409
    tools.pages.submit(f"{tools.path}/changes/clear", {"confirmed": "1"})
    assert tools.api.get(f"{tools.path}/latest").status_code == 409


def test_notices_of_a_test_a_condition_and_an_incomplete_run(server, tools):
    form = f"{tools.path}/changes/notices"
    with webhook() as hook:
        tools.pages.submit(form, {"webhook": hook.address, "test": "1"})
        page = tools.pages.get(f"{tools.path}/changes").text
        assert "a test was sent" in page and "s3cret" not in page
        as_shown = re.search(r'name="webhook" type="text" value="(.*?)"', page)[1]
        tools.pages.submit(form, {"webhook": as_shown, "condition": "number fell", "on_incomplete": "on"})
        tools.run(FIRST)
        second = tools.run(SECOND)
        wait_for(lambda: len(hook.received) == 2)
        tools.shop.status = hook.status = 404
        tools.run({})
        wait_for(lambda: "was not sent" in tools.pages.get(f"{tools.path}/changes").text)
    assert [post["event"] for post in hook.received] == ["test", "condition", "incomplete"]
    assert hook.received[1]["rows"] == ["Changed: number: 100 → 80; title: Anvil"]
    assert hook.received[1]["link"] == f"{server.url}{tools.path}/changes?to={second}"


def test_no_notice_reaches_a_refused_address(tools):
    with Site("127.0.0.2") as forbidden:
        place = forbidden.url.removeprefix("http://")
        form = f"{tools.path}/changes/notices"
        page = tools.pages.submit(form, {"webhook": f"{forbidden.url}/s3cret", "test": "1"}, follow_redirects=True).text
        assert "private address" in page and "s3cret" not in page
        refusal = tools.pages.submit(form, {"services": f"json://{place}", "test": "1"})
        assert refusal.status_code == 422 and "sends only to" in refusal.text
    assert forbidden.connections == 0
