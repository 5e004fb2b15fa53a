"""No action does more, or less, than it says."""

import html
import json
import re

import pytest

from studio import model
from studio.repository.client import Client
from studio.repository.errors import Unconfirmed
from tests.server.running import PASSWORD
from tests.server.site import item_records, items


def confirm(pages, question):
    """Press "Yes, go ahead" on the page that asks."""
    assert question.status_code == 409 and "Are you sure?" in question.text
    form = question.text.rpartition("<form")[2]
    fields = {name: html.unescape(value) for name, value in re.findall('name="(.*?)" value="(.*?)"', form)}
    return pages.post(re.search('action="(.*?)"', form)[1], data=fields)


def upload(pages, path="/wrappers", **files):
    return pages.submit(
        path, files=[("file", (f"{name}.wrapper.json", json.dumps(one))) for name, one in files.items()]
    )


def hub(site, name, link):
    """A wrapper whose one page links to /item/1, which another wrapper reads."""
    page = f"{site.url}/say?html=<a href=/item/1>One</a>"
    bucket = {"name": "item", "css": "a", "many": True, "children": [{"name": "title", "xpath": "."}]}
    return items(page, name=name, clues=[{"css": "a", "wrapper": link}], buckets=[bucket])


def test_a_users_form_changes_all_or_nothing(server, name):
    user = server.user(name)
    fields = {"admin": "on", "active": "on", "password": "short"}
    assert server.pages("admin").submit(f"/admin/users/{user.id}", fields).status_code == 422
    assert not server.user(name).admin


def test_reactivating_a_user_revives_no_token_or_session(server, name):
    api, pages, admin = server.api(name), server.pages(name), server.api("admin")
    for active in (False, True):
        admin.call("PATCH", f"/users/{server.user(name).id}", json={"admin": False, "active": active})
    assert (api.get("/me").status_code, pages.get("/account").status_code) == (401, 303)


def test_a_new_password_lifts_the_lock(server, name):
    user, anyone = server.user(name), server.api()
    while anyone.post("/tokens", json={"name": name, "password": "wrong"}).status_code != 429:
        pass
    server.pages("admin").submit(f"/admin/users/{user.id}", {"active": "on", "password": PASSWORD})
    assert anyone.post("/tokens", json={"name": name, "password": PASSWORD}).status_code == 201


def test_making_private_asks_then_pauses_and_tells(server, site, name):
    ann, bob, pages = server.api("ann"), server.api("bob"), server.pages("ann")
    wrapper_id = ann.deploy(items(f"{site.url}/item/1", name=name))
    ann.call("PATCH", f"/wrappers/{wrapper_id}", json={"shared": True})
    schedule = bob.call("POST", f"/wrappers/{wrapper_id}/schedules", json={"cron": "@daily"})["id"]
    assert ann.patch(f"/wrappers/{wrapper_id}", json={"shared": False}).json()["unconfirmed"]
    question = pages.submit(f"/wrappers/{wrapper_id}/share")
    assert "1 schedule of bob would be paused" in question.text and ann.call("GET", f"/wrappers/{wrapper_id}")["shared"]
    assert confirm(pages, question).status_code == 303
    [kept] = [one for one in bob.call("GET", "/schedules") if one["id"] == schedule]
    assert kept["paused"] and f"made {name} private" in server.pages("bob").get("/").text
    assert bob.patch(f"/schedules/{schedule}", json={"paused": False}).status_code == 409
    ann.call("PATCH", f"/wrappers/{wrapper_id}", json={"shared": True})
    assert bob.call("PATCH", f"/schedules/{schedule}", json={"paused": False})["remark"] == ""


def test_an_unrelated_wrapper_under_a_used_name_asks_first(server, site, name):
    ann, pages = server.api("ann"), server.pages("ann")
    wrapper_id = ann.deploy(items(f"{site.url}/item/1", name=name))
    assert ann.deploy(items("https://moved.example/", name=name)) == wrapper_id
    other = items("https://jobs.example/", name=name) | {"buckets": [{"name": "job", "css": "h1"}]}
    with pytest.raises(Unconfirmed, match="another wrapper called"):
        Client(server.url, ann.token).deploy(model.from_json(other))
    question = upload(pages, other=other)
    assert ann.call("GET", f"/wrappers/{wrapper_id}")["version"] == 2
    assert confirm(pages, question).status_code == 303
    assert ann.call("GET", f"/wrappers/{wrapper_id}")["properties"] == ["job"]


@pytest.mark.parametrize("way", ["deploy", "upload"])
@pytest.mark.parametrize("link", ["{}", "{}.wrapper.json"])
def test_linked_wrappers_are_deployed_and_shared_along(server, site, name, tmp_path, way, link):
    ann, inner = server.api("ann"), items(name=f"{name}-inner")
    outer = hub(site, name, link.format(f"{name}-file"))
    if way == "deploy":
        (tmp_path / f"{name}-file.wrapper.json").write_text(json.dumps(inner))
        Client(server.url, ann.token).deploy(model.from_json(outer), folder=tmp_path)
    else:
        assert upload(server.pages("ann"), **{f"{name}-file": inner, name: outer}).status_code == 303
    ids = {one["name"]: one["id"] for one in ann.call("GET", "/wrappers")}
    ann.call("PATCH", f"/wrappers/{ids[name]}", json={"shared": True})
    assert server.api("bob").call("GET", f"/wrappers/{ids[name]}/query")["records"][1:] == item_records(1, 1)
    refused = ann.delete(f"/wrappers/{ids[f'{name}-inner']}")
    assert refused.status_code == 409 and f"{name} would no longer run" in refused.json()["error"]
    ann.call("DELETE", f"/wrappers/{ids[f'{name}-inner']}", params={"confirmed": True})


def test_an_empty_secret_box_removes_nothing(server, site, name):
    wrapper_id = server.api("ann").deploy(items(site.url + "/item/1?key={secret:key}", name=name))
    pages, path = server.pages("ann"), f"/wrappers/{wrapper_id}/secrets"
    stored = []
    for fields in ({"value": "s3cret"}, {"value": ""}, {"remove": "1"}):
        pages.submit(path, {"name": "key", **fields})
        stored.append(server.repository.secrets.names(server.user("ann").id, wrapper_id))
    assert stored == [{"key"}, {"key"}, set()]


def test_runs_are_shown_and_filtered_by_how_they_ended(server, site, name):
    api = server.api(name)
    wrapper_id = api.deploy(items(f"{site.url}/item/1", name=name))
    asked = {"complete": [], "incomplete": [f"{site.url}/item/1", f"{site.url}/gone"], "failed": [f"{site.url}/gone"]}
    for status, urls in asked.items():
        run = api.ended(api.start(wrapper_id, urls=urls))
        assert (run["state"], run["status"]) == ("done", status)
        assert [one["id"] for one in api.call("GET", "/runs", params={"status": status})] == [run["id"]]
        listed = re.findall(r'href="/runs/(\d+)"', server.pages(name).get("/runs", params={"status": status}).text)
        assert listed == [str(run["id"])]


def test_progress_is_shown_only_where_the_size_is_known(server, site, name):
    api, runs = server.api(name), server.repository.runs
    paged = api.deploy(items(f"{site.url}/item/[1-8]", name=name, next={"css": "a"}))
    first, second = (runs.get(server.user(name), api.ended(api.start(paged))["id"]) for _ in range(2))
    for run in (first, second):
        run.pages, run.pending = 2, 1
    assert [server.service.progress(run) for run in (first, second)] == [None, 0.25]


def test_the_page_and_the_api_agree(server, site, name):
    wrapper = items(f"{site.url}/item/[1-40]", name=name, options={"max_pages": 33})
    wrapper["buckets"][0]["children"][0]["name"] = "item title"
    api = server.api("ann")
    wrapper_id = api.deploy(wrapper)
    queried = api.call("GET", f"/wrappers/{wrapper_id}/query")["records"]
    run_id = server.pages("ann").submit(f"/wrappers/{wrapper_id}/search").headers["location"].split("/")[-1].rstrip("?")
    api.ended(run_id)
    assert len(queried) == 66 and "item_title" in queried[0]
    assert queried == api.records(run_id) == api.call("GET", f"/runs/{run_id}/download", params={"format": "json"})


def test_a_new_version_takes_its_linked_wrappers_along(server, site, name):
    pages, api = server.pages(name), server.api(name)
    upload(pages, hub=hub(site, "hub", "item.wrapper.json"))
    [entry] = [one for one in api.get("/wrappers").json() if one["owner"] == name]
    both = {"hub": hub(site, "hub", "item.wrapper.json"), "item": items(site.url, name="item")}
    upload(pages, f"/wrappers/{entry['id']}/versions", **both)
    assert {one["name"] for one in api.get("/wrappers").json() if one["owner"] == name} == {"hub", "item"}
