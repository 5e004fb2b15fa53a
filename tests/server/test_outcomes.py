"""A run's outcome is the same on a server alone and in a cluster, and is stored with the run."""

from tests.cluster.services import wait_for
from tests.crawl.outcome.lists import page, pages, up_to
from tests.crawl.site import PRICE, TITLE, numbers, rules


def deployed(api, site, name):
    return api.deploy(rules(TITLE, PRICE, name=name, start=[site.url + "/list/1"]))


def causes(told):
    return [reason["cause"] for reason in told["reasons"]]


def test_a_list_that_falls_short_is_incomplete_as_a_run_a_page_and_a_query(either, serve, name):
    api, site = either.api("ann"), serve(pages(2, heading="237 results"))
    wrapper_id = deployed(api, site, name)
    run = api.ended(api.start(wrapper_id))
    assert (run["state"], run["failures"], causes(run["outcome"])) == ("done", 0, ["fewer_than_stated"])
    assert "20 of the 237 rows" in either.pages("ann").get(f"/runs/{run['id']}").text
    assert api.get(f"/wrappers/{wrapper_id}/query").status_code == 424
    assert causes(api.call("GET", f"/wrappers/{wrapper_id}/query", params={"partial": True})) == ["fewer_than_stated"]


def test_shifted_rows_and_a_cut_record_are_left_out(either, serve, name):
    odd = {"/list/2": page(2, rows=range(9, 21)), "/list/3": page(3).partition("25.50")[0]}
    api = either.api("ann")
    run = api.ended(api.start(deployed(api, serve(pages() | odd), name)))
    assert (numbers(api.records(run["id"])), causes(run["outcome"])) == (up_to(24), ["lost_rows"])


def test_a_changed_site_is_incomplete_as_soon_as_the_run_is_done(either, serve, name):
    api, site = either.api("ann"), serve(pages(heading="50 results"))
    wrapper_id = deployed(api, site, name)
    assert api.ended(api.start(wrapper_id))["outcome"] == {"complete": True, "reasons": [], "notes": ["50 of 50 rows."]}
    wait_for(lambda: api.call("GET", f"/wrappers/{wrapper_id}")["health"] == "healthy")
    site.pages = pages(price="i")
    assert causes(api.ended(api.start(wrapper_id))["outcome"]) == ["site_changed"]


def test_the_servers_limit_of_pages_is_not_the_users_own(server, serve, name):
    api = server.api("ann")
    wrapper_id = deployed(api, serve(pages()), name)
    with server.policy(run_pages=3):
        outcomes = [api.ended(api.start(wrapper_id, **asked))["outcome"] for asked in ({}, {"max_pages": 2})]
    assert list(map(causes, outcomes)) == [["server_limit"], []]
