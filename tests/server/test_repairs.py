"""A proposed repair through the site's ups and downs."""

import pytest

from tests.cluster.services import wait_for
from tests.verify.shop import CARD
from tests.verify.test_alarms import Shop


class Watched:
    """A deployed wrapper of a shop that has run once."""

    def __init__(self, server, serve):
        self.server, self.shop, self.api, self.pages = server, Shop(serve), server.api("ann"), server.pages("ann")
        self.id = self.api.deploy(self.shop.data)
        assert self.run() == "healthy"

    def run(self):
        self.latest = self.api.ended(self.api.start(self.id))
        return self.health()

    def check(self):
        assert self.pages.submit(f"/wrappers/{self.id}/health/check").status_code == 303
        return self.health()

    def health(self):
        runs = self.server.repository.runs.of(self.server.user("ann"), wrapper_id=self.id)
        self.api.ended(runs[0].id)
        wait_for(lambda: not self.server.repository.observations.under_way(self.id))
        return self.api.call("GET", f"/wrappers/{self.id}/health")["state"]

    def proposals(self):
        repairs = self.api.call("GET", "/repairs")
        return [one["id"] for one in repairs if (one["wrapper_id"], one["state"]) == (self.id, "proposed")]

    def rename_price(self, name):
        self.shop.card = lambda _: CARD.replace(
            '<span class="price">{price}</span>', f'<{name} class="{name}-x">{{price}}</{name}>'
        )


@pytest.fixture
def watched(server, serve):
    return Watched(server, serve)


def test_a_check_keeps_the_alarm_and_the_repair_of_a_lost_next_link(watched):
    watched.shop.next_class = "onward"
    assert [watched.run(), watched.run()] == ["changed", "changed"]
    [proposal] = watched.proposals()
    assert (watched.check(), watched.proposals()) == ("changed", [proposal])
    watched.api.call("POST", f"/repairs/{proposal}/accept")
    assert (watched.run(), watched.latest["records"]) == ("healthy", 50)


def test_a_rejected_repair_returns_only_with_another_change(watched):
    watched.rename_price("b")
    watched.run()
    watched.api.call("POST", f"/repairs/{watched.proposals()[0]}/reject")
    assert (watched.run(), watched.proposals()) == ("changed", [])
    watched.shop.card = lambda _: CARD
    assert watched.run() == "healthy"
    watched.rename_price("b")
    assert (watched.run(), len(watched.proposals())) == ("changed", 1)


def test_a_repair_is_tried_again_when_it_is_accepted(watched):
    watched.rename_price("b")
    watched.run()
    [stale] = watched.proposals()
    watched.rename_price("em")
    refused = watched.api.post(f"/repairs/{stale}/accept")
    assert refused.status_code == 409 and "changed again" in refused.json()["error"]
    assert watched.health() == "changed"
    [fresh] = watched.proposals()
    assert fresh != stale and watched.api.call("GET", f"/wrappers/{watched.id}")["version"] == 1
    watched.api.call("POST", f"/repairs/{fresh}/accept")
    watched.run()
    assert all(record["price"] for record in watched.api.records(watched.latest["id"]))


def test_another_candidate_is_chosen_on_the_repair_page(watched):
    names = '<p><b class="x">{author}s</b> <b class="y">{author}son</b></p>'
    watched.shop.card = lambda _: CARD.replace('<p>by <span class="author">{author}</span></p>', names)
    watched.run()
    [proposal] = watched.proposals()
    assert "Use these" in watched.pages.get(f"/repairs/{proposal}").text
    before = watched.server.repository.repairs.get(watched.server.user("ann"), proposal)
    [author] = [change for change in before.changes if change["name"].endswith("author")]
    assert watched.pages.submit(f"/repairs/{proposal}/options/1", {"name": author["name"]}).status_code == 303
    watched.api.call("POST", f"/repairs/{proposal}/accept")
    accepted = watched.server.repository.versions.wrapper(watched.id, 2)
    assert author["options"][0]["rule"] in [prop.expression for prop in accepted.buckets[0].children]
