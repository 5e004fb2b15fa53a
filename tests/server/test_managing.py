"""Filtering, retrying, renaming and deleting; schedules, tokens and the API's examples."""

import csv
import html
import os
import re
import subprocess
import time

import pytest
from sqlalchemy import update

from studio.repository.tables import Token, Worker
from studio.scheduling import cron_of, picked
from tests.crawl.site import Reply
from tests.server.site import books, item_records, items


def cells(response):
    return re.findall('<td class="figure">(.*?)\\s', response.text)


def test_a_range_applies_to_one_inner_value_in_the_table_and_the_downloads(server, serve, name):
    products = {"a": (5, 50), "b": (12, 15, 45), "c": (18,)}
    rows = "".join(f"<li><b>{n}</b>{''.join(f'<p><i>{p}</i></p>' for p in ps)}" for n, ps in products.items())
    offers = {"name": "offer", "css": "p", "many": True, "children": [{"name": "price", "css": "i", "type": "integer"}]}
    wrapper = items(serve({"/": rows}).url + "/", name=name)
    wrapper["buckets"][0]["children"][1] = offers
    api, pages, between = server.api(name), server.pages(name), {"from.price": "10", "to.price": "20"}
    run_id = api.ended(api.start(api.deploy(wrapper)))["id"]
    assert cells(pages.get(f"/runs/{run_id}", params=between)) == ["12", "15", "18"]
    sheet = pages.get(f"/runs/{run_id}/download", params=between).content.decode("utf-8-sig")
    assert [row[-1] for row in csv.reader(sheet.splitlines())][1:] == ["12", "15", "18"]
    records = pages.get(f"/runs/{run_id}/download", params=between | {"format": "json"}).json()
    assert [offer["price"] for record in records for offer in record["offer"]] == [12, 15, 18]


def test_a_page_past_the_end_is_the_last_and_an_empty_table_says_why(server, site, name):
    api, pages = server.api(name), server.pages(name)
    wrapper_id = api.deploy(items(f"{site.url}/item/[1-50]", name=name))
    run_id = api.ended(api.start(wrapper_id))["id"]
    assert "Page 2 of 2" in pages.get(f"/runs/{run_id}", params={"page": 3}).text
    assert cells(pages.get(f"/runs/{run_id}", params={"page": 2, "to.number": 1})) == ["1", "1"]
    assert "None of them meets the filters" in pages.get(f"/runs/{run_id}", params={"q": "zebra"}).text
    run_id = api.ended(api.start(wrapper_id, where="number < 0", max_pages=1))["id"]
    assert "No record meets the condition" in pages.get(f"/runs/{run_id}").text


def test_a_retry_reads_only_the_failed_pages(either, serve, name):
    def page(number):
        return "".join(f"<li><b>Item {number}{part}</b> <i>{number}</i></li>" for part in "ab")

    site, api = serve({"/1": page(1), "/2": Reply("gone", 404), "/3": page(3)}), either.api(name)
    run = api.ended(api.start(api.deploy(items(f"{site.url}/[1-3]", name=name))))
    assert [line["status"] for line in api.call("GET", f"/runs/{run['id']}/log")] == ["ok", "failed", "ok"]
    site.pages["/2"] = page(2)
    api.call("POST", f"/runs/{run['id']}/retry")
    assert (api.ended(run["id"])["status"], api.records(run["id"])) == ("complete", item_records(1, 3))
    assert sorted(site.paths) == ["/1", "/2", "/2", "/3"]
    assert api.post(f"/runs/{run['id']}/retry").status_code == 409


def test_a_wrapper_is_renamed_and_described_all_or_nothing(server, name):
    api = server.api(name)
    first, _ = api.deploy(items(name="first")), api.deploy(items(name="second"))
    assert api.patch(f"/wrappers/{first}", json={"name": "second", "description": "Lost"}).status_code == 409
    assert api.call("GET", f"/wrappers/{first}")["description"] == ""
    api.call("PATCH", f"/wrappers/{first}", json={"name": "third", "description": "Rare birds"})
    assert [one["name"] for one in api.call("GET", "/wrappers", params={"q": "birds"})] == ["third"]
    assert api.call("GET", f"/wrappers/{first}/versions/1")["name"] == "third"


def test_every_field_of_a_schedule_can_be_patched(server, site, name):
    api = server.api(name)
    wrapper_id = api.deploy(items(f"{site.url}/item/1", name=name))
    path = f"/schedules/{api.call('POST', f'/wrappers/{wrapper_id}/schedules', json={'cron': '@monthly'})['id']}"
    changes = {"cron": "0 3 1 1 *", "zone": "Asia/Tokyo", "where": "number > 1", "max_pages": 2, "urls": [site.url]}
    assert api.call("PATCH", path, json=changes).items() >= changes.items()
    for wrong in ({"cron": "often"}, {"zone": "Mars"}, {"where": "colour = 1"}):
        assert api.patch(path, json=wrong | {"max_pages": 9}).status_code == 422
    assert api.call("PATCH", path, json={"where": None}).items() >= (changes | {"where": None}).items()


@pytest.mark.parametrize("cron", ["0 * * * *", "5 6 * * *", "30 18 * * 1-5", "0 0 * * 0", "15 7 28 * *", "*/5 * * * *"])
def test_the_picker_gives_back_the_expression_that_it_shows(cron):
    assert cron_of(picked(cron).get) == cron


def test_deleting_a_user_asks_and_takes_the_wrappers_along(server, name):
    admin, wrapper_id = server.api("admin"), server.api(name).deploy(items(name=name))
    path = f"/users/{server.user(name).id}"
    assert "1 wrapper" in admin.delete(path).json()["error"] and admin.get(f"/wrappers/{wrapper_id}").is_success
    admin.call("DELETE", path, params={"confirmed": True})
    assert admin.get(f"/wrappers/{wrapper_id}").status_code == 404
    assert admin.delete(f"/users/{server.user('admin').id}", params={"confirmed": True}).status_code == 409


def test_a_token_shows_its_last_use_and_expires(server, name):
    api = server.api(name)
    server.repository.tokens.issue(server.user(name), "unused", days=7)
    used, unused = api.call("GET", "/tokens")
    assert (bool(used["used"]), used["expires"], unused["used"], bool(unused["expires"])) == (True, None, None, True)
    with server.repository.database.begin() as session:
        session.execute(update(Token).filter_by(id=used["id"]).values(expires=time.time() - 1))
    assert api.get("/me").status_code == 401


def test_a_dead_worker_is_not_busy(server):
    server.repository.workers.report(Worker(name="dead", queue="pages", doing="Run 1", done=0, pool={}))
    with server.repository.database.begin() as session:
        session.execute(update(Worker).filter_by(name="dead").values(seen=time.time() - 60))
    assert [one["doing"] for one in server.api("admin").call("GET", "/workers") if one["name"] == "dead"] == [""]


def test_discovery_keeps_to_the_address_rules_and_the_sample_shop_opens_one_port(server, site, name):
    api = server.api(name)
    with server.policy(allow=[]):
        refused = api.post("/wrappers/discover", json={"url": f"{site.url}/item/1"})
        assert "private address" in refused.json()["error"] and not site.asked
        found = api.call("POST", "/wrappers/discover", json={"url": f"{server.service.sample_shop.url}books"})
    assert len(found["records"]) == 12 and found["records"][0]["title"] not in str(found["wrapper"])


def test_the_examples_work_when_pasted(server, shop, name, tmp_path):
    api, pages = server.api(name), server.pages(name)
    wrapper_id = api.deploy(books(shop, name) | {"options": {"max_pages": 1}})
    api.ended(api.start(wrapper_id))
    reference = pages.get("/reference").text
    variables = re.search('id="variables">(.*?)<', reference)[1].replace("your-token", api.token)
    examples = [html.unescape(one) for one in re.findall('class="example">(.*?)</pre>', reference)]
    examples.append(html.unescape(re.search("<pre>(curl.*?)</pre>", pages.get(f"/wrappers/{wrapper_id}").text)[1]))
    harmless = [one for one in examples if re.search(r'"[^"]*/api/(wrappers|runs|me)|query', one)]
    harmless = [one for one in harmless if not re.search("DELETE|/discover|/retry|/secrets|/changes|/latest", one)]
    assert len(harmless) > 20
    for example in sorted(harmless, key=lambda one: " -X " in one):
        command = f"{variables}; {example} --silent --show-error --fail-with-body --noproxy '*'"
        done = subprocess.run(
            ["bash", "-c", command], capture_output=True, cwd=tmp_path, env={"PATH": os.environ["PATH"]}
        )
        assert done.returncode == 0, (example, done.stdout[:200])
