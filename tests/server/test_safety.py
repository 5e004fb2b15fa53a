"""The guards. Addresses are tried only against these tests' own loopback servers, or by asking the policy."""

import html
import json
import re
from urllib.parse import quote

import pytest

from studio.fetch.errors import FetchError
from studio.repository.policy import Policy
from studio.server.limits import BODY_BYTES, UPLOAD_BYTES
from studio.server.work.jobs import addresses_of
from tests.cluster.services import wait_for
from tests.server.running import PASSWORD, running
from tests.server.site import MARKUP, Site, item_records, items


@pytest.fixture
def forbidden():
    """The servers of these tests are allowed 127.0.0.1 alone."""
    try:
        site = Site("127.0.0.2")
    except OSError:
        pytest.skip("this system has one loopback address")
    with site:
        yield site


@pytest.mark.parametrize(
    "ip",
    [
        "127.0.0.1",
        "::1",
        "10.0.0.1",
        "172.16.0.1",
        "192.168.1.1",
        "169.254.1.1",
        "fe80::1",
        "::ffff:10.0.0.1",
        "0.0.0.0",
    ],
)
def test_the_default_policy_refuses(ip):
    with pytest.raises(FetchError, match="private"):
        addresses_of(Policy()).check(ip)


def test_an_administrator_allows_just_a_range():
    policy = addresses_of(Policy(allow="10.1.0.0/16, fd00::/8"))
    assert [policy.is_public(ip) for ip in ("10.1.2.3", "fd00::1", "10.2.0.1", "127.0.0.1")] == [
        True,
        True,
        False,
        False,
    ]


def test_loopback_is_refused_by_default(server, site, name):
    api = server.api("ann")
    wrapper_id = api.deploy(items(f"{site.url}/item/1", site.url.replace("127.0.0.1", "localhost"), name=name))
    with server.policy(allow=[]):
        assert "private address" in api.get(f"/wrappers/{wrapper_id}/query").json()["error"]
        run = api.ended(api.start(wrapper_id))
    assert (
        run["failures"] == 2 and "administrator allows the range" in server.pages("ann").get(f"/runs/{run['id']}").text
    )
    assert site.connections == 0


def test_no_redirect_link_or_webhook_leads_to_a_refused_address(either, site, forbidden, name):
    api = either.api("ann")
    start = (
        f"{site.url}/go?to={forbidden.url}/item/1",
        f"{site.url}/say?html=<li><b>A</b></li><a href={forbidden.url}>",
    )
    run = api.ended(api.start(wrapper_id := api.deploy(items(*start, name=name, next={"css": "a"}))))
    assert run["failures"] == 2 and all("private address" in problem for problem in run["problems"])

    pages = either.pages("ann")
    assert "does not fetch from its own network" in pages.get(f"/runs/{run['id']}").text
    pages.submit(f"/wrappers/{wrapper_id}/health/rules", {"webhook": forbidden.url})
    api.deploy(items(f"{site.url}/say?html={'redesigned+' * 40}", name=name))  # A bare page is an outage.
    api.ended(api.start(wrapper_id))
    wait_for(lambda: "private address" in pages.get(f"/wrappers/{wrapper_id}/health").text)
    assert forbidden.connections == 0


def test_a_browsers_own_requests_are_refused_too(server, site, forbidden, name):
    other = forbidden.url
    page = f"""<img src="{other}/i"><iframe src="{other}/f"></iframe><script src="/go?to={other}/s"></script><ul></ul>
    <script>const socket = new Promise(end => new WebSocket("{other.replace("http", "ws")}").onerror = end);
    Promise.allSettled([fetch("{other}/x"), socket]).then(() => document.querySelector("ul").innerHTML = "<li><b>Done")
    </script>"""
    api = server.api("ann")
    wrapper_id = api.deploy(items(f"{site.url}/say?html={quote(page)}", name=name, browser=True))
    assert api.call("GET", f"/wrappers/{wrapper_id}/query")["records"] == [{"title": "Done", "number": None}]
    assert forbidden.connections == 0


def test_a_wrapper_reads_no_file(server, site, tmp_path, name):
    api, private = server.api("ann"), tmp_path / "private.html"
    private.write_text("<li><b>Private</b></li>")
    for start in (str(private), private.as_uri(), str(tmp_path)):
        path = f"/wrappers/{api.deploy(items(start, name=name))}/query"
        assert "is not a web address" in api.get(path).json()["error"]
        assert "is not a web address" in api.post(path, json={"urls": [start]}).json()["error"]
    for start in (f"/say?html=<li><b>A</b></li><a href={private.as_uri()}>", f"/go?to={private.as_uri()}"):
        wrapper_id = api.deploy(items(site.url + start, name=name, next={"css": "a"}))
        assert "Private" not in api.get(f"/wrappers/{wrapper_id}/query", params={"partial": True}).text
    wrapper_id = api.deploy(items(site.url, name=name, clues=[{"css": "a", "wrapper": str(private)}]))
    assert "has not deployed" in api.get(f"/wrappers/{wrapper_id}/query").json()["error"]


def test_a_wrapper_reads_neither_the_servers_proxy_nor_its_secrets(tmp_path, site, forbidden, monkeypatch):
    monkeypatch.setenv("STUDIO_SECRET_PIN", "from-the-environment")
    for variable, value in {"http_proxy": forbidden.url, "no_proxy": "", "NO_PROXY": ""}.items():
        monkeypatch.setenv(variable, value)
    with running(tmp_path) as server:
        api = server.api("ann")
        assert api.call("GET", f"/wrappers/{api.deploy(items(f'{site.url}/item/1'))}/query")["records"] == item_records(
            1, 1
        )
        steps = [{"do": "type", "css": "input", "secret": "pin"}, {"do": "submit", "css": "input"}]
        wrapper_id = api.deploy(
            items(f"{site.url}/say?html=<form action=/item/1><input name=pin>", browser=True, sequence=steps)
        )
        assert "pin" in api.get(f"/wrappers/{wrapper_id}/query").json()["error"]
    assert forbidden.connections == 0 and "from-the-environment" not in str(site.asked)


def test_scraped_and_uploaded_text_stays_text_on_every_page(server, site, name):
    api, pages = server.api("ann"), server.pages("admin")
    page = f'<li><b>{html.escape(MARKUP)}</b><a href="javascript:alert(3)">x</a><i>{html.escape(MARKUP)}</i></li>'
    wrapper = items(f"{site.url}/say?html={quote(page)}&q={{q}}", name=name + MARKUP)
    api.deploy(wrapper)
    wrapper["buckets"][0]["children"].append({"name": "link", "xpath": f"a[not(@x='{MARKUP}')]/@href", "type": "link"})
    home = f"/wrappers/{api.call('POST', '/wrappers', json=wrapper, params={'note': MARKUP})['id']}"
    run_id = api.ended(api.call("POST", f"{home}/runs", json={"keywords": {"q": MARKUP}})["id"])["id"]
    api.call("POST", f"{home}/schedules", json={"cron": "0 0 1 1 *", "keywords": {"q": MARKUP}})
    tabs = ("", "/runs", "/schedules", "/health", "/versions/2/diff", f"/search/{run_id}?has.title={quote(MARKUP)}")
    for path in ("/", f"/?q={quote(MARKUP)}", "/runs", f"/runs/{run_id}", "/schedules", *(home + tab for tab in tabs)):
        response = pages.get(path)
        assert "&lt;script&gt;alert(1)" in response.text, path
        assert not re.search(r'<script(?! src="/static/)|<img src="x"|href="javascript', response.text), path
        assert response.headers["content-security-policy"].startswith("default-src 'none'")


def test_a_form_from_another_port_of_this_host_is_refused(server):
    assert server.pages("ann").submit("/account/tokens", headers={"Sec-Fetch-Site": "same-site"}).status_code == 403


@pytest.mark.parametrize(
    "wanted", ["//other.example", "https://other.example", "/\\other.example", "/\t/other.example"]
)
def test_signing_in_leads_to_no_other_site(server, wanted):
    server.user("ann")
    response = server.pages().submit("/login", {"name": "ann", "password": PASSWORD}, params={"next": wanted})
    assert response.headers["location"] == "/"


def test_signing_in_changes_the_session_and_signing_out_ends_it(server):
    server.user("ann")
    pages = server.pages()
    before = pages.get("/login").cookies["studio_session"]
    response = pages.submit("/login", {"name": "ANN ", "password": PASSWORD}, params={"next": "/runs?state=done"})
    after = response.cookies["studio_session"]
    assert after != before and "HttpOnly" in response.headers["set-cookie"]
    assert pages.get(response.headers["location"]).status_code == 200
    pages.submit("/logout")
    assert server.repository.tokens.user_of_session(after) is None


def test_logins_are_throttled_on_the_page_and_in_the_api_together(server, name):
    server.user(name)
    api, wrong = server.api(), {"name": name, "password": "not the password"}
    assert [api.post("/tokens", json=wrong).status_code for _ in range(6)] == [401] * 5 + [429]
    assert server.pages().submit("/login", {"name": name, "password": PASSWORD}).status_code == 429


def test_bodies_are_capped_with_or_without_a_stated_length(server):
    api = server.api("ann")
    assert server.api().post("/tokens", json={"name": "x" * BODY_BYTES, "password": ""}).status_code == 413
    assert api.post("/wrappers", content=(b" " * 65536 for _ in range(UPLOAD_BYTES // 65536 + 1))).status_code == 413
    assert server.pages("ann").submit("/wrappers", files={"file": ("w.json", b" " * UPLOAD_BYTES)}).status_code == 413
    assert api.post("/wrappers", content=json.dumps(items(name="roomy")) + " " * BODY_BYTES).status_code == 201


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{", "not valid JSON"),
        (b"[" * 100_000, "nested deeper"),
        (b'{"format": 9}', "newer format"),
        (b'{"format": 1}', "no bucket"),
        (json.dumps(items(name="a\0b")).encode(), "printable"),
        (json.dumps(items()).replace('"b"', '"b["').encode(), "title"),
    ],
    ids=range(6),
)
def test_a_bad_upload_names_its_cause(server, content, cause):
    response = server.api("ann").post("/wrappers", content=content)
    assert response.status_code == 422 and cause in response.json()["error"]
    assert server.pages("ann").submit("/wrappers", files={"file": ("w.json", content)}).status_code == 422


def test_sign_up_is_the_administrators_choice(server, name):
    fields = {"name": name, "password": PASSWORD}
    with server.policy():
        assert server.pages().submit("/signup", fields).status_code == 403
        assert "Allowed private ranges" in server.pages("admin").submit("/admin/settings", {"allow": "nowhere"}).text
        server.pages("admin").submit("/admin/settings", {"sign_up": "on"})
        assert server.pages().submit("/signup", fields | {"admin": "on"}).status_code == 303
    assert not server.repository.accounts.named(name).admin
