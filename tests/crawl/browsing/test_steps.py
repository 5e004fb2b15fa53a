from dataclasses import replace
from pathlib import Path

import pytest

from studio.errors import StudioError
from studio.fetch.cookies import new_jar
from studio.fetch.secrets import GivenSecrets, LocalSecrets, variable_of
from studio.fetch.sign_ins import keep_sign_in, read_sign_in
from studio.model import Clue
from studio.model.sequence import Action
from tests.crawl.browsing.sites import PASSWORD
from tests.crawl.browsing.wrappers import causes, records, reports, tools

SEARCH = (
    Action(do="click", css="#agree", optional=True),
    Action(do="click", css="#newsletter", optional=True, seconds=0.1),
    Action(do="hover", css="#menu"),
    Action(do="click", css="#tools"),
    Action(do="type", css="[name=q]", keyword="words", text="Tool 1"),
    Action(do="choose", css="select", text="falling"),
    Action(do="submit", css="[name=q]"),
    Action(do="wait", text="Tool"),
    Action(do="scroll"),
)
KNOWN = GivenSecrets({"password": PASSWORD})


def members(site, **named):
    login = (
        Action(do="go", text=site.url + "/login"),
        Action(do="type", css="[name=user]", text="ann"),
        Action(do="type", css="[name=password]", secret="password"),
        Action(do="click", css="#enter"),
    )
    return tools(site.url + "/members", onward=Clue(css="[rel=next]"), login=login, **named)


def test_every_kind_of_step_with_a_keyword(site, pool):
    found = records(tools(site.url + "/finder", sequence=SEARCH), pool, keywords=[{"words": "Tool 2"}])
    assert [one["name"] for one in found] == [f"Tool {n}" for n in (25, 24, 23, 22, 21, 20, 2)]


def test_a_failure_names_the_step_and_keeps_a_screenshot(site, pool):
    steps = (SEARCH[0], Action(do="click", css="select", label="Order", seconds=0.2))
    cause = causes(reports(tools(site.url + "/finder", sequence=steps), pool))
    assert "step 2 (click “Order”) failed: its target is hidden" in cause
    assert Path(cause.rpartition("screenshot: ")[2]).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("browser", [True, False])
def test_the_login_runs_once_and_again_when_it_expires(site, pool, browser):
    site.count = 45
    site.hook = lambda path, query: site.sessions.clear() if site.hits[path] == 4 and path == "/members" else None
    assert records(members(site, browser=browser), pool, KNOWN) == site.items
    assert site.hits["POST"] == 2


def test_a_wrong_password_is_tried_once_and_never_shown(site, pool):
    wrapper = replace(members(site), start=tuple(f"{site.url}/members?page={n}" for n in (1, 2, 3)))
    cause = causes(reports(wrapper, pool, GivenSecrets({"password": "hunter2"})))
    assert "check the name and the password" in cause
    assert "hunter2" not in cause
    assert site.hits["POST"] == 1


def test_the_environment_serves_only_trusted_runs(site, pool, monkeypatch):
    monkeypatch.setenv("STUDIO_SECRET_127_0_0_1__PASSWORD", PASSWORD)
    assert records(members(site, browser=False), pool) == site.items
    assert "no secret 'password'" in causes(reports(members(site), pool, trusted=False))


def test_a_secret_belongs_to_one_site(monkeypatch):
    monkeypatch.setattr("keyring.get_password", lambda service, name: {"wrapper-studio:b.example": "kept"}.get(service))
    monkeypatch.setenv(variable_of("my-shop.example", "password"), "set")
    hosts = ("my-shop.example", "my.shop.example", "b.example")
    assert [LocalSecrets().get(host, "password") for host in hosts] == ["set", None, "kept"]


@pytest.mark.parametrize("browser", [True, False])
def test_a_sign_in_by_hand_serves_runs(site, pool, browser):
    wrapper = tools(site.url + "/members", browser=browser, cookies=True)
    with pytest.raises(StudioError, match="Sign in by hand"):
        records(wrapper, pool)
    site.sessions.add("session=1")
    jar = new_jar([[host, False, "/", False, None, "session", "1"] for host in ("127.0.0.1", "bank.example")])
    keep_sign_in(site.url, jar, {})
    assert [cookie.domain for cookie in read_sign_in(site.url)[0]] == ["127.0.0.1"]
    assert records(wrapper, pool) == site.items[:10]
    with pytest.raises(StudioError, match="stays on the computer"):
        records(wrapper, pool, trusted=False)
