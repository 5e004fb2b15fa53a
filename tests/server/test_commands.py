"""The server as a user starts it, and the commands that talk to it."""

import json
import re
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from studio import model, storage
from studio.cli.entry import studio
from studio.repository.client import Client, server_url
from tests.cluster.services import free_port
from tests.server.running import PASSWORD, Api, Pages, kill, studio_process
from tests.server.site import item_records, items


def call(*arguments, **more):
    return CliRunner().invoke(studio, list(map(str, arguments)), catch_exceptions=False, **more)


def test_first_start_then_a_run_that_outlives_a_kill_and_a_stop(tmp_path, site):
    port = free_port()
    url, serve = f"http://127.0.0.1:{port}", ("serve", "--port", port, "--data", tmp_path, "--allow", "127.0.0.1")
    with studio_process(*serve) as process, Pages(url) as pages:
        assert url in process.said and "no account yet" in pages.get("/login").text
        assert pages.get("/setup?code=guess").status_code == 403
        setup, fields = re.search(r"/setup\S+", process.log[0])[0], {"name": "root", "password": PASSWORD}
        csrf = re.search('name="csrf" value="(.*?)"', pages.get(setup).text)[1]
        assert pages.post(setup, data=fields | {"csrf": csrf}).status_code == 303
        assert pages.get(setup).status_code == 403
        assert pages.submit("/admin/settings", {"host_delay": "0"}).status_code == 303
        api, site.gate_at = Api(url, Client.sign_in(url, "root", PASSWORD).token), 21
        run_id = api.start(api.deploy(items(f"{site.url}/item/[1-60]")))
        api.until(run_id, lambda run: run["records"] == 40)
        process.terminate()
        assert process.wait(60) == 0
    assert len(process.log) == 1, process.log
    with studio_process(*serve) as process:
        site.gate_at = 41
        api.until(run_id, lambda run: run["records"] == 80)
        kill(process)
    site.gate.set()
    with studio_process(*serve), closing(api):
        assert api.ended(run_id)["state"] == "done"
        assert api.records(run_id) == item_records(1, 60)
    assert site.asked.count("/item/2") == site.asked.count("/item/30") == 1


def test_login_deploy_and_pull(server, tmp_path, name, studio_home):
    server.user("ann")
    path, copy = tmp_path / "w.json", tmp_path / "copy.json"
    path.write_text(json.dumps(items("https://shop.example/1", name=name)))
    assert "studio login" in call("deploy", path, "--server", server.url).output
    assert "wrong" in call("login", server.url, input="ann\nnot the password\n").output
    assert call("login", server.url.removeprefix("http://"), input=f"ann\n{PASSWORD}\n").exit_code == 0
    assert PASSWORD not in (studio_home / "server-login.json").read_text()
    assert "version 1" in call("deploy", path).output
    first = storage.read(path)
    path.write_text(json.dumps(items("https://shop.example/2", name=name)))
    assert "version 2" in call("deploy", path, "--share", "-m", "Second").output
    assert call("pull", "--search", name).output == f"ann/{name}\tversion 2\tshop.example\n"
    assert model.loads(call("pull", name, "--version", 1).output) == first
    call("pull", f"ann/{name}", "-o", copy, env={"STUDIO_TOKEN": server.api("bob").token})
    assert storage.read(copy) == storage.read(path)
    assert "has no wrapper called" in call("pull", "missing").output


def test_a_token_goes_only_to_its_own_server(site):
    Client("https://server.example", "token").remember()
    assert Client.remembered(site.url).token == ""
    assert "is not a Wrapper Studio server" in call("pull", "--server", site.url).output
    assert "does not answer" in call("pull", "--server", f"127.0.0.1:{free_port()}").output
    assert [server_url(typed) for typed in ("a.example/", "localhost:1")] == ["https://a.example", "http://localhost:1"]


def test_the_client_needs_no_extra():
    extras = "{'fastapi', 'pydantic', 'argon2', 'sqlalchemy', 'PySide6'}"
    script = f"import sys, studio.cli.pull, studio.repository.client; sys.exit(bool({extras} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_an_account_is_made_and_recovered_on_the_servers_machine(tmp_path):
    account = ("account", "root", "--admin", "--data", tmp_path)
    assert "can now sign in" in call(*account, input=f"{PASSWORD}\n" * 2).output
    assert "new password" in call(*account, env={"STUDIO_PASSWORD": "another long password"}).output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("worker", "--redis"),
        ("serve --redis redis://127.0.0.1:{port}", "PostgreSQL"),
        ("serve --port 0 --database postgresql://me:hidden@127.0.0.1:{port}/x", "cannot be used"),
        ("worker --database postgresql://127.0.0.1:{port}/x --redis redis://:hidden@127.0.0.1:{port}", "Redis cannot"),
        ("serve --port {taken}", "another --port"),
        ("serve --port 0 --allow intranet", "intranet"),
    ],
)
def test_a_wrong_start_names_its_cause(arguments, cause, site, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    result = call(*arguments.format(port=free_port(), taken=site.server_address[1]).split())
    assert result.exit_code == 2 and cause in result.output and "hidden" not in result.output


@pytest.mark.parametrize("way", ["command", "upload"])
def test_a_deployed_wrapper_holds_no_value_and_its_token_is_its_owners_secret(server, site, name, monkeypatch, way):
    monkeypatch.setattr("studio.fetch.secrets._into_keyring", lambda *_: False)
    content = items(f"{site.url}/item/1?token=k7Qp2xWv9ZrT4bLm", name=name)
    content["buckets"][0]["memory"] = {"values": ["Quillon Farrago"]}
    api = server.api("ann")
    client = Client(server.url, api.token)
    wrapper_id = client.deploy(model.from_json(content))["id"] if way == "command" else api.deploy(content)
    stored = model.dumps(client.pull(client.find(name))).decode()
    assert "{secret:token}" in stored and "Farrago" not in stored
    assert api.ended(api.start(wrapper_id))["state"] == "done"
    assert "/item/1?token=k7Qp2xWv9ZrT4bLm" in site.asked
