"""The contract of runs and queries, on local processes and on a cluster's workers alike."""

import csv
import io
import time
from xml.etree import ElementTree

from studio import model
from studio.crawl.plan.planning import plan_job
from studio.crawl.run import Run
from tests.cluster.services import wait_for
from tests.server.site import books, item_records, items

SLOW = "//p" + "[count(following::p" * 7 + ") > position()]" * 7


def test_a_run_gives_the_records_of_the_scraper(either, shop, name):
    api, wrapper = either.api("ann"), books(shop, name, details=True)
    run = api.ended(api.start(api.deploy(wrapper)))
    assert (run["state"], run["pages"], run["records"], run["failures"]) == ("done", 65, 60, 0)
    assert api.records(run["id"], limit=7) == list(Run(plan_job(model.from_json(wrapper))))


def test_keywords_filter_and_page_limit(either, shop, name):
    api = either.api("ann")
    wrapper_id = api.deploy(books(shop, name))
    found = api.records(api.ended(api.start(wrapper_id, keywords={"words": "salt"}, where="price < 20"))["id"])
    assert found and all("Salt" in book["title"] and book["price"] < 20 for book in found)
    cut = api.ended(api.start(wrapper_id, max_pages=2))
    assert (cut["records"], cut["message"]) == (24, "the limit of 2 pages was reached, and the site has more")


def test_a_query_answers_in_each_format(either, site, name):
    api = either.api("ann")
    wrapper_id = api.deploy(items(site.url + "/item/{n}", name=name))
    path = f"/wrappers/{wrapper_id}/query"
    answer = {"records": item_records(7, 7), "version": 1, "pages": 1, "complete": True, "problems": [], "reasons": []}
    assert api.call("GET", path, params={"n": 7}) == api.call("POST", path, json={"keywords": {"n": 7}}) == answer
    rows = list(csv.reader(io.StringIO(api.get(path, params={"n": 7, "format": "csv"}).content.decode("utf-8-sig"))))
    assert rows == [["title", "number"], ["Item 7a", "7"], ["Item 7b", "7"]]
    tree = ElementTree.fromstring(api.get(path, params={"n": 7, "format": "xml"}).content)
    assert [title.text for title in tree.iter("title")] == ["Item 7a", "Item 7b"]
    kept = wait_for(lambda: api.call("GET", "/runs", params={"wrapper_id": wrapper_id})[3:])
    assert api.records(kept[0]["id"]) == item_records(7, 7)
    wait_for(lambda: api.call("GET", f"/wrappers/{wrapper_id}")["health"] == "healthy")
    assert api.get(path).json() == {"error": "the keyword 'n' has no value"}
    assert "no keyword 'm'" in api.get(path, params={"m": 1}).json()["error"]


def test_a_query_with_a_failed_page_is_refused_unless_partial_is_asked(either, site, name):
    api = either.api("ann")
    path = f"/wrappers/{api.deploy(items(f'{site.url}/item/1', f'{site.url}/gone', name=name))}/query"
    refused = api.get(path, params={"format": "csv"})
    assert refused.status_code == 424 and "/gone" in refused.json()["error"]
    answer = api.call("GET", path, params={"partial": True})
    assert (answer["records"], answer["complete"]) == (item_records(1, 1), False)


def test_a_failed_page_is_counted_and_the_rest_is_kept(either, site, name):
    api = either.api("ann")
    run = api.ended(api.start(api.deploy(items(f"{site.url}/gone", f"{site.url}/item/1", name=name))))
    assert (run["state"], run["failures"], run["records"]) == ("done", 1, 2)
    assert "404" in run["problems"][0]


def test_progress_and_cancelling(either, site, name):
    api, site.gate_at = either.api("ann"), 11
    run_id = api.start(api.deploy(items(f"{site.url}/item/[1-500]", name=name)))
    run = api.until(run_id, lambda run: run["records"] == 20 and run["pages"] == 10)
    assert (run["state"], run["pending"]) == ("running", 490)
    assert api.call("GET", f"/runs/{run_id}/records")["next"] == 20
    assert api.get(f"/runs/{run_id}/download").status_code == 409
    assert api.call("POST", f"/runs/{run_id}/cancel")["state"] == "cancelled"
    wait_for(lambda: not any(one.doing == f"Run {run_id}" for one in either.repository.workers.all()))
    time.sleep(1.5)
    site.gate.set()
    assert api.records(run_id) == item_records(1, 10)
    assert len(site.asked) < 100


def test_a_run_keeps_the_version_that_it_began_with(either, site, name):
    api, wrapper, site.gate_at = either.api("ann"), items(f"{site.url}/item/[1-30]", name=name), 3
    run_id = api.start(api.deploy(wrapper))
    api.until(run_id, lambda run: run["records"])
    wrapper["buckets"][0]["children"][0]["name"] = "renamed"
    api.deploy(wrapper)
    site.gate.set()
    assert api.ended(run_id)["version"] == 1
    assert api.records(run_id) == item_records(1, 30)
    assert api.get(f"/runs/{run_id}/download").content.decode("utf-8-sig").startswith("title,number")


def test_the_limit_for_a_host_holds_across_runs_and_processes(either, site, name):
    api, site.latency = either.api("ann"), 0.03
    wrapper_id = api.deploy(items(f"{site.url}/item/[1-40]", name=name, options={"concurrency": 50, "delay": 0}))
    with either.policy(host_concurrency=3):
        site.gate_at, runs = 20, [api.start(wrapper_id) for _ in range(2)]
        wait_for(lambda: sum(one.doing.startswith("Run") for one in either.repository.workers.all()) == 2)
        site.gate.set()
        assert [api.ended(run_id)["records"] for run_id in runs] == [80, 80]
    assert site.most_inside == 3


def test_a_clue_leads_to_another_wrapper_of_the_owner(either, site, name):
    api = either.api("ann")
    html = "<li><b>First</b></li><a href=/item/2>on</a>"
    clue = {"css": "a", "wrapper": f"{name}-other"}
    wrapper_id = api.deploy(items(f"{site.url}/say?html={html}", name=name, clues=[clue]))
    either.api("bob").deploy(items(name=f"{name}-other"))
    assert "has not deployed" in api.post(f"/wrappers/{wrapper_id}/runs", json={}).json()["error"]
    api.deploy(items(name=f"{name}-other"))
    assert api.records(api.ended(api.start(wrapper_id))["id"]) == [
        {"title": "First", "number": None},
        *item_records(2, 2),
    ]


def test_a_rule_that_never_ends_fails_its_run_and_frees_the_worker(either, site, name):
    api, wrapper = either.api("ann"), items(f"{site.url}/say?html={'<p>x' * 300}", name=name)
    wrapper["buckets"] = [{"name": "page", "children": [{"name": "slow", "xpath": SLOW}]}]
    with either.policy(page_seconds=2, run_minutes=0.15):
        run = api.ended(api.start(api.deploy(wrapper)))
    assert run["state"] == "failed" and "longer" in run["message"]
    assert api.ended(api.start(api.deploy(items(f"{site.url}/item/1", name=name))))["records"] == 2


def test_a_schedule_starts_a_run(either, site, name):
    api = either.api("ann")
    wrapper_id = api.deploy(items(site.url + "/item/{n}", name=name))
    schedule = api.call("POST", f"/wrappers/{wrapper_id}/schedules", json={"cron": "0 0 1 1 *", "keywords": {"n": "4"}})
    [run_id] = either.repository.schedules.fire(time.time() + 367 * 86400)
    api.call("DELETE", f"/schedules/{schedule['id']}")
    assert api.ended(run_id)["origin"] == "schedule"
    assert api.records(run_id) == item_records(4, 4)


def test_a_redesign_is_noticed_told_once_and_repaired(either, shop, site, name):
    api, pages = either.api("ann"), either.pages("ann")
    wrapper_id = api.deploy(books(shop, name, details=True))
    pages.submit(f"/wrappers/{wrapper_id}/health/rules", {"webhook": f"{site.url}/hook"})

    def run_and_score(state, scored):
        run_id = api.ended(api.start(wrapper_id, max_pages=2))["id"]
        wait_for(lambda: not either.repository.observations.under_way(wrapper_id))
        health = api.call("GET", f"/wrappers/{wrapper_id}/health")
        assert (health["state"], len(health["runs"])) == (state, scored)
        return api.records(run_id), health

    before, _ = run_and_score("healthy", 1)
    assert "layout" in run_and_score("healthy", 2)[1]["runs"][0]["scores"]
    shop.redesigned = True
    assert run_and_score("changed", 3)[0] == run_and_score("changed", 4)[0] == []
    assert len(site.posted) == 1 and name.encode() in site.posted[0]
    [repair] = [one for one in api.call("GET", "/repairs") if one["wrapper_id"] == wrapper_id]
    assert api.call("GET", f"/wrappers/{wrapper_id}")["version"] == 1
    assert pages.submit(f"/repairs/{repair['id']}/accept").status_code == 303
    assert api.post(f"/repairs/{repair['id']}/accept").status_code == 409
    assert run_and_score("healthy", 5)[0] == before


def test_a_browser_signs_in_with_the_users_own_secret(either, shop, name):
    login = [
        {"do": "go", "text": f"{shop.url}login"},
        {"do": "type", "css": "#user", "text": "reader"},
        {"do": "type", "css": "#password", "secret": "password"},
        {"do": "click", "css": "#sign-in"},
    ]
    wrapper = books(shop, name) | {"start": [f"{shop.url}members"], "browser": True, "search": None, "next": None}
    ann, bob = either.api("ann"), either.api("bob")
    wrapper_id = ann.deploy(wrapper | {"browsing": {"login": login}})
    ann.call("PATCH", f"/wrappers/{wrapper_id}", json={"shared": True})
    ann.call("PUT", f"/wrappers/{wrapper_id}/secrets", json={"name": "password", "value": "reader"})
    assert len(ann.call("GET", f"/wrappers/{wrapper_id}/query")["records"]) >= 12
    refused = bob.get(f"/wrappers/{wrapper_id}/query")
    assert refused.status_code in (422, 424) and "password" in refused.json()["error"]
    assert wait_for(lambda: "1 of 1" in either.pages("admin").get("/admin/browsers").text)
