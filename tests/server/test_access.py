"""Every route, called by a stranger, another user, the owner and an administrator."""

import json
import re

import pytest

from studio import model
from studio.repository.runs import Ask
from studio.server.app import create_app
from tests.server.running import PASSWORD, running
from tests.server.site import Site, items

WHO = (None, "bob", "ann", "admin")
# What each of them gets, where the wrapper is private and where it is shared. "in" is: sign in first.
RULES = {
    "anyone": ("ok ok ok ok", "ok ok ok ok"),
    "nobody": ("403 403 403 403", "403 403 403 403"),
    "member": ("in ok ok ok", "in ok ok ok"),
    "viewer": ("in 404 ok ok", "in ok ok ok"),
    "editor": ("in 404 ok ok", "in 403 ok ok"),
    "own": ("in 404 ok ok", "in 404 ok ok"),
    "self": ("in 404 ok 404", "in 404 ok 404"),
    "admin": ("in 403 403 ok", "in 403 403 ok"),
}
W = "/wrappers/{wrapper_id}"
# The rule, the body, and where the request is allowed but cannot succeed here, its status.
ROUTES = {
    "GET /openapi.json": ("anyone",),
    "GET /alive": ("anyone",),
    "GET /static/{name}": ("anyone",),
    "POST /api/tokens": ("anyone", {"name": "ann", "password": PASSWORD}),
    "GET /api/tokens": ("member",),
    "DELETE /api/tokens/{token_id}": ("self",),
    "GET /api/me": ("member",),
    "GET /api/users": ("admin",),
    "POST /api/users": ("admin", {"name": "ann", "password": PASSWORD}, 409),
    "PATCH /api/users/{user_id}": ("admin", {"admin": False, "active": True}),
    "DELETE /api/users/{user_id}": ("admin", None, 409),
    "POST /api/wrappers/discover": ("member", {"url": "no address"}, 422),
    "POST /api/runs/{run_id}/retry": ("own", None, 409),
    "DELETE /api/runs/{run_id}": ("own",),
    "GET /api/runs/{run_id}/log": ("own",),
    "GET /api/workers": ("admin",),
    "GET /api/wrappers": ("member",),
    "POST /api/wrappers": ("member", items()),
    f"GET /api{W}": ("viewer",),
    f"PATCH /api{W}": ("editor", {"shared": True}),
    f"DELETE /api{W}": ("editor",),
    f"GET /api{W}/versions": ("viewer",),
    f"POST /api{W}/versions": ("editor", items()),
    f"GET /api{W}/versions/{{number}}": ("viewer",),
    f"GET /api{W}/versions/{{number}}/rules": ("viewer",),
    f"GET /api{W}/diff?old=1&new=2": ("viewer",),
    f"POST /api{W}/rollback": ("editor", {"version": 1}),
    f"PUT /api{W}/secrets": ("viewer", {"name": "pin", "value": "1"}, 422),
    f"GET /api{W}/query": ("viewer",),
    f"POST /api{W}/query": ("viewer", {}),
    f"POST /api{W}/runs": ("viewer", {}),
    f"POST /api{W}/schedules": ("viewer", {"cron": "@daily"}),
    f"GET /api{W}/health": ("editor",),
    f"GET /api{W}/latest": ("viewer", None, 409),
    f"GET /api{W}/changes": ("viewer", None, 409),
    "GET /api/links/{key}/latest": ("anyone", None, 404),
    "GET /api/links/{key}/changes": ("anyone", None, 404),
    "GET /api/runs": ("member",),
    "GET /api/runs/{run_id}": ("own",),
    "POST /api/runs/{run_id}/cancel": ("own",),
    "GET /api/runs/{run_id}/records": ("own",),
    "GET /api/runs/{run_id}/download": ("own",),
    "GET /api/schedules": ("member",),
    "PATCH /api/schedules/{schedule_id}": ("own", {"paused": True}),
    "DELETE /api/schedules/{schedule_id}": ("own",),
    "GET /api/repairs": ("member",),
    "POST /api/repairs/{repair_id}/accept": ("own",),
    "POST /api/repairs/{repair_id}/reject": ("own",),
    "GET /login": ("anyone",),
    "POST /login": ("anyone", {"name": "ann", "password": PASSWORD}),
    "POST /logout": ("anyone",),
    "GET /signup": ("nobody",),
    "POST /signup": ("nobody", {"name": "eve", "password": PASSWORD}),
    "GET /setup": ("nobody",),
    "POST /setup": ("nobody", {"name": "eve", "password": PASSWORD}),
    "GET /": ("member",),
    "POST /wrappers": ("member", {"file": items()}),
    f"GET {W}": ("viewer",),
    f"POST {W}/versions": ("editor", {"file": items()}),
    f"GET {W}/versions/{{number}}": ("viewer",),
    f"GET {W}/versions/{{number}}/rules": ("viewer",),
    f"GET {W}/versions/{{number}}/diff": ("viewer",),
    f"POST {W}/versions/{{number}}/rollback": ("editor",),
    "POST /sample": ("member",),
    "POST /discover": ("member", {"url": "ftp://nowhere"}, 422),
    f"POST {W}/describe": ("editor", {"name": "renamed"}),
    f"POST {W}/share": ("editor",),
    f"POST {W}/secrets": ("viewer", {"name": "pin", "value": "1"}, 422),
    f"POST {W}/delete": ("editor",),
    f"GET {W}/search": ("viewer",),
    f"POST {W}/search": ("viewer",),
    f"GET {W}/search/{{run_id}}": ("own",),
    f"GET {W}/runs": ("viewer",),
    f"POST {W}/runs": ("viewer",),
    f"GET {W}/schedules": ("viewer",),
    f"POST {W}/schedules": ("viewer", {"cron": "@daily"}),
    f"GET {W}/health": ("editor",),
    f"POST {W}/health/rules": ("editor",),
    f"POST {W}/health/check": ("editor",),
    f"POST {W}/health/normal": ("editor", {}, 422),
    f"GET {W}/changes": ("viewer",),
    f"GET {W}/changes/download": ("viewer", None, 409),
    f"GET {W}/changes/record": ("viewer", None, 409),
    f"POST {W}/changes/notices": ("viewer",),
    f"POST {W}/changes/links": ("viewer", {}, 409),
    f"POST {W}/changes/keep": ("viewer", {"days": "500"}),
    f"POST {W}/changes/clear": ("viewer", {"confirmed": "1"}),
    "POST /links/{link_id}/revoke": ("self",),
    "GET /runs": ("member",),
    "GET /runs/{run_id}": ("own",),
    "POST /runs/{run_id}/cancel": ("own",),
    "POST /runs/{run_id}/again": ("own",),
    "POST /runs/{run_id}/retry": ("own", {}, 409),
    "POST /runs/{run_id}/delete": ("own", {"confirmed": "1"}),
    "GET /runs/{run_id}/log": ("own",),
    "GET /runs/{run_id}/download": ("own",),
    "GET /schedules": ("member",),
    "POST /schedules/{schedule_id}/pause": ("own",),
    "POST /schedules/{schedule_id}/delete": ("own", {"confirmed": "1"}),
    "GET /schedules/{schedule_id}": ("own",),
    "POST /schedules/{schedule_id}": ("own", {"every": "day", "at": "06:30"}),
    "GET /repairs": ("member",),
    "GET /repairs/{repair_id}": ("own",),
    "POST /repairs/{repair_id}/accept": ("own",),
    "POST /repairs/{repair_id}/options/{number}": ("own", {}, 422),
    "POST /repairs/{repair_id}/reject": ("own",),
    "GET /account": ("member",),
    "POST /account/tokens": ("member",),
    "POST /account/tokens/{token_id}/revoke": ("self",),
    "POST /account/password": ("member", {"old": PASSWORD, "password": "short"}, 422),
    "GET /reference": ("member",),
    "GET /admin/users": ("admin",),
    "POST /admin/users": ("admin", {"name": "ann", "password": PASSWORD}, 409),
    "POST /admin/users/{user_id}": ("admin", {"active": "on"}),
    "POST /admin/users/{user_id}/delete": ("admin", {}, 409),
    "GET /admin/workers": ("admin",),
    "GET /admin/browsers": ("admin",),
    "GET /admin/verification": ("admin",),
    "POST /admin/verification": ("admin",),
    "GET /admin/settings": ("admin",),
    "POST /admin/settings": ("admin",),
}


@pytest.fixture(scope="module")
def idle(tmp_path_factory):
    with running(tmp_path_factory.mktemp("idle"), work=False) as server, Site() as server.site:
        server.apis = {who: server.api(who) for who in WHO}
        yield server


def things_of_ann(server, shared):
    """A wrapper with two versions, a run, a schedule, a repair and a token, all fresh."""
    repository, ann = server.repository, server.user("ann")
    for entry in repository.wrappers.search(server.user("admin")):
        repository.wrappers.delete(server.user("admin"), entry.id)
    first, second, third = (model.from_json(items(f"{server.site.url}/item/{n}", name="own")) for n in (1, 2, 3))
    repository.wrappers.register(ann, first)
    entry = repository.wrappers.change(ann, repository.wrappers.register(ann, second).id, shared=shared)
    repository.repairs.propose(entry.id, 2, server.site.url, third, [])
    repository.tokens.issue(ann, "spare")
    repository.data_links.issue(ann, entry, "a dataset")
    return {
        "wrapper_id": entry.id,
        "run_id": repository.runs.cancel(ann, repository.runs.create(ann, entry, Ask(), "api").id).id,
        "schedule_id": repository.schedules.create(ann, entry.id, "@daily", "UTC", Ask()).id,
        "repair_id": repository.repairs.of(ann)[0].id,
        "token_id": repository.tokens.of(ann)[-1].id,
        "link_id": repository.data_links.of(ann, entry.id)[0].id,
        "user_id": ann.id,
    }


def send(server, who, method, path, body):
    if path.startswith("/api"):
        return server.apis[who].request(method, path.removeprefix("/api"), json=body)
    if method == "GET":
        return server.pages(who).get(path)
    files = {"file": ("w.json", json.dumps(body["file"]))} if body and "file" in body else None
    return server.pages(who).submit(path, {} if files else body or {}, files=files)


def outcome(response, allowed_status):
    to_login = response.headers.get("location", "").startswith("/login") and response.url.path != "/logout"
    if response.status_code == 401 or to_login:
        return "in"
    succeeded = response.status_code == allowed_status if allowed_status else response.status_code < 400
    return "ok" if succeeded else str(response.status_code)


@pytest.mark.parametrize("route", ROUTES)
def test_who_may_call(idle, route):
    rule, body, allowed_status = (*ROUTES[route], None, None)[:3]
    method, template = route.split()
    for shared in (False, True) if "_id}" in template else (False,):
        outcomes, things = [], None
        for who in WHO:
            if "_id}" in template and (not things or (method != "GET" and outcomes[-1] == "ok")):
                things = things_of_ann(idle, shared)
            path = template.format(**things or {}, number=2, name="style.css", key="unknown")
            outcomes.append(outcome(send(idle, who, method, path, body), allowed_status))
        assert " ".join(outcomes) == RULES[rule][shared]


def routes_of(router, prefix=""):
    for route in router.routes:
        if inner := getattr(route, "original_router", None):
            yield from routes_of(inner, prefix + route.include_context.prefix)
        else:
            yield from (f"{method} {prefix}{route.path}" for method in route.methods - {"HEAD"})


def test_the_table_holds_every_route(idle):
    assert set(routes_of(create_app(idle.service).router)) == {route.partition("?")[0] for route in ROUTES}


@pytest.mark.parametrize("route", [route for route in ROUTES if re.match("POST /(?!api)", route)])
def test_a_form_without_its_csrf_field_is_refused(idle, route):
    path = re.sub("{.*?}", "1", route.split()[1])
    response = idle.pages("admin").post(path, data={"csrf": idle.pages("bob").get("/login").text[:64]})
    assert response.status_code == 403 and "came from another site" in response.text


def test_lists_hold_only_what_the_user_may_see(idle):
    things_of_ann(idle, shared=False)
    for path in ("/wrappers", "/runs", "/schedules", "/repairs"):
        assert [len(idle.apis[who].call("GET", path)) for who in WHO[1:]] == [0, 1, 1]
    things_of_ann(idle, shared=True)
    counts = [len(idle.apis["bob"].call("GET", path)) for path in ("/wrappers", "/runs", "/schedules", "/repairs")]
    assert counts == [1, 0, 0, 0]


def test_a_session_is_no_api_token_and_a_token_is_no_session(idle):
    pages, api = idle.pages("ann"), idle.apis["ann"]
    assert pages.get("/api/me").status_code == 401
    assert (
        pages.get("/api/me", headers={"Authorization": f"Bearer {pages.cookies['studio_session']}"}).status_code == 401
    )
    assert idle.pages().get("/runs", headers={"Cookie": f"studio_session={api.token}"}).status_code == 303
