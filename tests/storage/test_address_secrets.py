"""A token in an address becomes a named secret: its author's runs work, others are told, and no log has it."""

import base64
import json
import subprocess
import sys

import pytest

import studio
from studio import model, storage
from studio.exchange.export import export
from studio.fetch import variable_of
from tests.crawl.site import Reply
from tests.storage.people import TOKEN

BUCKET = {"name": "row", "css": "li", "many": True, "children": [{"name": "title", "css": "b"}]}
ROWS = "<ul><li><b>Oak</b><li><b>Elm</b></ul>"


def saved(path, **fields):
    storage.save(model.from_json({"format": 1, "buckets": [BUCKET], **fields}), path)
    assert TOKEN not in path.read_text()
    return path


def python(*arguments):
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)


@pytest.fixture
def site(serve):
    def guarded(hit):
        login = base64.b64decode(hit.headers.get("Authorization", "").removeprefix("Basic ")).decode()
        return ROWS if hit.query.get("token") == TOKEN or login == f"ann:{TOKEN}" else Reply("no", 403)

    return serve({"/rows": guarded})


@pytest.mark.parametrize("kind", ["start", "search", "login"])
def test_its_author_runs_it_and_others_are_told_how(kind, site, tmp_path, move_to_another_computer, monkeypatch):
    base = site.url.rstrip("/")
    search = {"url": f"{base}/rows?q={{words}}&token={TOKEN}", "keywords": [{"name": "words", "default": "a"}]}
    fields, name, value = {
        "start": ({"start": [f"{base}/rows?token={TOKEN}"]}, "token", TOKEN),
        "search": ({"search": search}, "token", TOKEN),
        "login": ({"start": [f"{base}/rows".replace("//", f"//ann:{TOKEN}@")]}, "login", f"ann:{TOKEN}"),
    }[kind]
    path = saved(tmp_path / "w.json", **fields)
    assert json.loads(path.read_bytes())["format"] == 2
    assert len(list(studio.run(path))) == 2
    move_to_another_computer()
    with pytest.raises(studio.StudioError, match=f"needs the secret '{name}'.*{variable_of('127.0.0.1', name)}"):
        list(studio.run(path))
    monkeypatch.setenv(variable_of("127.0.0.1", name), value)
    assert len(list(studio.run(path))) == 2


def test_two_wrappers_of_one_site_keep_their_own_tokens(tmp_path, studio_home):
    starts = [f"https://a.example/?token={TOKEN}{number}" for number in range(2)]
    paths = [saved(tmp_path / f"{number}.json", start=[start]) for number, start in enumerate(starts * 2)]
    assert [storage.read(path).start[0] for path in paths] == starts * 2
    modes = [file.stat().st_mode & 0o777 for file in (studio_home / "secrets").iterdir()]
    assert len(modes) == 2 and (sys.platform == "win32" or set(modes) == {0o600})


@pytest.mark.parametrize("front", ["b.example", "a.example@b.example", "b.example\\@a.example", "{host}"])
def test_a_secret_goes_to_no_other_host(front, tmp_path):
    saved(tmp_path / "own.json", start=[f"https://a.example/?token={TOKEN}"])
    (tmp_path / "other.json").write_text(json.dumps({"format": 2, "start": [f"https://{front}/?t={{secret:token}}"]}))
    assert TOKEN not in storage.read(tmp_path / "other.json").start[0]


def test_an_exported_script_takes_the_secret_from_the_environment(site, tmp_path, monkeypatch):
    wrapper = storage.read(saved(tmp_path / "w.json", start=[f"{site.url.rstrip('/')}/rows?token={TOKEN}"]))
    [script] = [path for path in export(wrapper, tmp_path, "script").paths if path.suffix == ".py"]
    assert variable_of("127.0.0.1", "token") in python(script).stderr
    monkeypatch.setenv(variable_of("127.0.0.1", "token"), TOKEN)
    assert len(python(script).stdout.splitlines()) == 2


def test_no_message_result_or_verdict_shows_the_token(serve, tmp_path):
    next_link = f"<a class=next href='/gone?page=2&token={TOKEN}'>Next</a>"
    start = f"{serve({'/rows': ROWS + next_link}).url.rstrip('/')}/rows?token={TOKEN}"
    path = saved(tmp_path / "w.json", start=[start], next={"css": "a.next"}, options={"source": True})
    run, check = python("-m", "studio", "run", path), python("-m", "studio", "check", path)
    assert run.returncode == 1 and "/gone?page=2&token=***" in run.stderr and "token=***" in run.stdout
    assert TOKEN not in run.stdout + run.stderr + check.stdout + check.stderr


@pytest.mark.parametrize("command", ["discover", "repair"])
def test_a_page_that_cannot_be_read_is_named_without_its_token(command, serve, tmp_path):
    address = f"{serve().url.rstrip('/')}/gone?token={TOKEN}"
    done = python(
        "-m", "studio", command, address if command == "discover" else saved(tmp_path / "w.json", start=[address])
    )
    assert "token=***" in done.stderr and TOKEN not in done.stdout + done.stderr
